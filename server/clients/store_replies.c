#include "clients/store_replies.h"

#include "arenas/quest_runner.h"
#include "clients/clients.h"

#include <string.h>

static const Rate RECORDS_PER_CLIENT = {SECOND, 3};

StoreRequest client_store_request(const Client *client, StoreRequestKind kind) {
    StoreRequest task = {kind, client->key};
    memcpy(task.name, client->hello.name, sizeof task.name);
    return task;
}

void store_replies_fetch_record(Server *server, Client *client, Nanos now) {
    if (!client->wants_record || client->awaits_record || client->stream.record.size > 0 ||
        !rate_allows(RECORDS_PER_CLIENT, &client->records_paid_until, now)) {
        return;
    }
    client->wants_record = false;
    client->awaits_record = true;
    StoreRequest task = client_store_request(client, READ_RECORD);
    memcpy(task.subject, client->map->space->map.name, sizeof task.subject);
    bytes_append(&task.text, server->catalog.campaign.data, server->catalog.campaign.size);
    store_add(server->store, &task);
}

static void tell_saved(Server *server, int peer, SavedKind kind, int value, int before) {
    sender_send(client_sender(server, peer),
                &(Message){MESSAGE_SAVED, .saved = {(int)kind, value, before}});
}

static void deliver_round(Server *server, int peer, const RoundResult *round) {
    for (int i = 0; i < round->count; i++) {
        const Finisher *finisher = &round->finishers[i];
        if (finisher->has_record && key_equals(&finisher->key, &server->clients[peer].key)) {
            tell_saved(server, peer, SAVED_ROUND, i + 1, round->count);
            if (round_is_rated(round)) {
                tell_saved(server, peer, SAVED_RATING, finisher->rating, finisher->rating_before);
            }
        }
    }
}

static void deliver(Server *server, int peer, const StoreRequest *task) {
    Client *client = &server->clients[peer];
    switch (task->kind) {
    case SAVE_ACHIEVEMENT:
        client->achievements |= (AchievementSet)1 << task->number;
        if (task->answer) {
            tell_saved(server, peer, SAVED_ACHIEVEMENT, task->number, 0);
        }
        break;
    case SAVE_CHECKPOINT:
        tell_saved(server, peer, SAVED_CHECKPOINT, task->number, 0);
        break;
    case SAVE_QUEST:
        tell_saved(server, peer, SAVED_QUEST, task->number, task->answer);
        break;
    case READ_ACHIEVEMENTS:
        client->achievements |= (AchievementSet)task->answer;
        break;
    case READ_CHECKPOINT:
        if (client->arena && client->arena->number == task->number) {
            quest_runner_resume(client->arena, task);
        }
        break;
    case READ_RECORD:
        if (client->awaits_record) {
            client_stream_start_record(&client->stream,
                                       task->text.size > 1 ? (const char *)task->text.data : "{}");
        }
        client->awaits_record = false;
        break;
    default:
        break;
    }
}

void store_replies_deliver(Server *server) {
    for (StoreRequest task; store_take_done(server->store, &task); store_request_free(&task)) {
        if (task.ticket) {
            server->answer_operator(server->operator_context, &task);
            continue;
        }
        for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
            const Client *client = &server->clients[peer];
            if (client->state != CLIENT_WELCOMED) {
                continue;
            }
            if (task.kind == SAVE_ROUND && !client->hello.bot) {
                deliver_round(server, peer, &task.round);
            } else if (key_equals(&client->key, &task.key)) {
                deliver(server, peer, &task);
            }
        }
    }
}
