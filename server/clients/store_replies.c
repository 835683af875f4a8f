#include "clients/store_replies.h"

#include "arenas/quest_runner.h"
#include "base/alloc.h"

#include <jansson.h>
#include <string.h>

static const Rate RECORDS_PER_CLIENT = {SECOND, 3};

void store_replies_fetch_record(ClientTable *clients, Client *client, Nanos now) {
    if (!client->wants_record || client->awaits_record || client->stream.record.size > 0 ||
        !rate_allows(RECORDS_PER_CLIENT, &client->records_paid_until, now)) {
        return;
    }
    client->wants_record = false;
    client->awaits_record = true;
    StoreRequest request = client_store_request(client, READ_RECORD);
    const Bytes *campaign = &clients->arenas->catalog.campaign;
    memcpy(request.record.map, client->map->space->map.name, sizeof request.record.map);
    request.record.campaign = alloc_text((const char *)campaign->data);
    store_add(clients->store, &request);
}

static void tell_saved(ClientTable *clients, int peer, SavedKind kind, int value, int before) {
    sender_send(client_sender(clients, peer),
                &(Message){MESSAGE_SAVED, .saved = {(int)kind, value, before}});
}

static void deliver_round(ClientTable *clients, int peer, const RoundResult *round) {
    for (int i = 0; i < round->count; i++) {
        const Finisher *finisher = &round->finishers[i];
        if (finisher->has_record && key_equals(&finisher->key, &clients->items[peer].key)) {
            tell_saved(clients, peer, SAVED_ROUND, i + 1, round->count);
            if (round_is_rated(round)) {
                tell_saved(clients, peer, SAVED_RATING, finisher->rating, finisher->rating_before);
            }
        }
    }
}

static void deliver(ClientTable *clients, int peer, const StoreRequest *request) {
    Client *client = &clients->items[peer];
    switch (request->kind) {
    case SAVE_ACHIEVEMENT:
        client->achievements |= (AchievementSet)1 << request->achievement.earned;
        if (request->achievement.is_new) {
            tell_saved(clients, peer, SAVED_ACHIEVEMENT, request->achievement.earned, 0);
        }
        break;
    case SAVE_CHECKPOINT:
        tell_saved(clients, peer, SAVED_CHECKPOINT, request->checkpoint.move_count, 0);
        break;
    case SAVE_QUEST:
        tell_saved(clients, peer, SAVED_QUEST, request->win.moves, request->win.fewest_before);
        break;
    case READ_ACHIEVEMENTS:
        client->achievements |= request->achievements;
        break;
    case READ_CHECKPOINT:
        if (client->arena) {
            quest_runner_resume(client->arena, request);
        }
        break;
    case READ_RECORD:
        if (client->awaits_record) {
            client_stream_start_record(&client->stream, request->json ? request->json : "{}");
        }
        client->awaits_record = false;
        break;
    default:
        break;
    }
}

static void release_names(NameOwners *owners, const StoreRequest *erasure) {
    json_t *names = json_loads(erasure->json, 0, NULL);
    for (size_t i = 0; i < json_array_size(names); i++) {
        name_owners_release(owners, json_string_value(json_array_get(names, i)), &erasure->key);
    }
    json_decref(names);
}

void store_replies_deliver(ClientTable *clients) {
    for (StoreRequest request; store_take_done(clients->store, &request);
         store_request_free(&request)) {
        if (request.kind == SAVE_ERASURE) {
            release_names(clients->names, &request);
        }
        if (request.reply) {
            request.reply(&request);
            continue;
        }
        for (int peer = 0; peer < clients->capacity; peer++) {
            const Client *client = &clients->items[peer];
            if (client->state != CLIENT_WELCOMED) {
                continue;
            }
            if (request.kind == SAVE_ROUND && !client->hello.bot) {
                deliver_round(clients, peer, &request.round);
            } else if (key_equals(&client->key, &request.key)) {
                deliver(clients, peer, &request);
            }
        }
    }
}
