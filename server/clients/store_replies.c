#include "clients/store_replies.h"

#include "arenas/quest_runner.h"
#include "base/alloc.h"
#include "clients/client_messages.h"
#include "clients/moderator_commands.h"

#include <string.h>

static const Rate RECORDS_PER_CLIENT = {SECOND, 3};

void store_replies_fetch_record(ClientTable *clients, Client *client, Nanos now) {
    if (!client->wants_record || client->awaits_record || client->stream.record.size > 0 ||
        !rate_allows(RECORDS_PER_CLIENT, &client->records_paid_until, now)) {
        return;
    }
    client->wants_record = false;
    client->awaits_record = true;
    const Bytes *campaign = &clients->arenas->catalog.campaign;
    StoreRequest request = {
        .kind = READ_RECORD,
        .read_record = {.player = client->key,
                        .campaign_json = alloc_text((const char *)campaign->data)}};
    memcpy(request.read_record.map, client->map->space->map.name, sizeof request.read_record.map);
    memcpy(request.read_record.map_id, client->map->id, sizeof request.read_record.map_id);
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

// The client may have come back under another name since it asked.
static void deliver_arrival(ClientTable *clients, int peer, const char *name,
                            const Arrival *arrival, Nanos now) {
    if (strcmp(name, clients->items[peer].hello.name) == 0) {
        client_messages_take_name_owner(clients, peer, arrival, now);
    }
}

static void deliver(ClientTable *clients, int peer, const StoreRequest *request, Nanos now) {
    Client *client = &clients->items[peer];
    if (request->kind == READ_ARRIVAL) {
        deliver_arrival(clients, peer, request->read_arrival.player.name,
                        &request->read_arrival.result, now);
        return;
    }
    if (request->kind == SAVE_NAME) {
        deliver_arrival(clients, peer, request->save_name.player.name,
                        &(Arrival){.name_owner = request->save_name.result}, now);
        return;
    }
    if (client->state != CLIENT_WELCOMED) {
        return;
    }
    switch (request->kind) {
    case SAVE_ACHIEVEMENT:
        client->achievements |= (AchievementSet)1 << request->save_achievement.achievement;
        if (request->save_achievement.result.is_new) {
            tell_saved(clients, peer, SAVED_ACHIEVEMENT, request->save_achievement.achievement, 0);
        }
        break;
    case SAVE_CHECKPOINT:
        tell_saved(clients, peer, SAVED_CHECKPOINT, request->save_checkpoint.move_count, 0);
        break;
    case SAVE_QUEST:
        tell_saved(clients, peer, SAVED_QUEST, request->save_quest.moves,
                   request->save_quest.result.fewest_before);
        break;
    case READ_ACHIEVEMENTS:
        client->achievements |= request->read_achievements.result;
        break;
    case READ_CHECKPOINT:
        if (client->arena) {
            quest_runner_resume(client->arena, &request->read_checkpoint);
        }
        break;
    case READ_RECORD:
        if (client->awaits_record) {
            const char *json = request->read_record.result.json;
            client_stream_start_record(&client->stream, json ? json : "{}");
        }
        client->awaits_record = false;
        break;
    default:
        moderator_commands_take_reply(clients, client, request);
    }
}

void store_replies_deliver(ClientTable *clients, Nanos now) {
    for (StoreRequest request; store_take_done(clients->store, &request);
         store_request_free(&request)) {

        if (request.reply) {
            request.reply(&request);
            continue;
        }
        const Key *asker = store_request_asker(&request);
        for (int peer = 0; peer < clients->capacity; peer++) {
            const Client *client = &clients->items[peer];
            if (request.kind == SAVE_ROUND && client->state == CLIENT_WELCOMED &&
                !client->hello.bot) {
                deliver_round(clients, peer, &request.save_round);
            } else if (asker && client->state >= CLIENT_AWAITS_NAME &&
                       key_equals(&client->key, asker)) {
                deliver(clients, peer, &request, now);
            }
        }
    }
}
