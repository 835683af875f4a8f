#include "server/store_replies.h"

#include "arenas/quest_runner.h"
#include "moderation/moderator_commands.h"
#include "server/client_messages.h"
#include "server/renaming.h"

#include <string.h>

static void tell_saved(const Client *client, SavedKind kind, int value, int before) {
    member_send(&client->member,
                &(Message){.type = MESSAGE_SAVED,
                           .saved = {.kind = (int)kind, .value = value, .before = before}});
}

// The player may have gone on to another quest while the database was at work.
static void tell_help_counts(const Client *client, const char *quest) {
    const Room *room = client->member.room;
    if (room && strcmp(room->arena->map->id, quest) == 0) {
        tell_saved(client, SAVED_HELP, 0, 0);
    }
}

static void deliver_round(const ClientTable *clients, const RoundResult *round) {
    bool is_rated = round_is_rated(round);
    for (int i = 0; i < round->count; i++) {
        const Finisher *finisher = &round->finishers[i];
        if (!finisher->has_record) {
            continue;
        }
        for (const Client *client = client_table_next_with_key(clients, &finisher->key, NULL);
             client; client = client_table_next_with_key(clients, &finisher->key, client)) {
            if (client->state != CLIENT_WELCOMED || client->member.hello.bot) {
                continue;
            }
            tell_saved(client, SAVED_ROUND, i + 1, round->count);
            if (is_rated) {
                tell_saved(client, SAVED_RATING, finisher->rating, finisher->rating_before);
            }
        }
    }
}

// Welcoming one client can remove others with its key, so the search starts again each time.
static void deliver_arrival(Server *server, const NamedKey *player, const Arrival *arrival,
                            Nanos now) {
    const ClientTable *clients = &server->clients;
    Client *client = client_table_next_with_key(clients, &player->key, NULL);
    while (client) {
        // The client may have come back under another name since it asked.
        bool asked = client->state >= CLIENT_AWAITS_NAME &&
                     strcmp(player->name, client->member.hello.name) == 0;
        ClientState before = client->state;
        if (asked) {
            client_messages_take_arrival(server, client, arrival, now);
        }
        Client *after = client->state == before ? client : NULL;
        client = client_table_next_with_key(clients, &player->key, after);
    }
}

static void deliver(Server *server, Client *client, const StoreRequest *done, Nanos now) {
    switch (done->kind) {
    case READ_ARRIVAL:
        if (strcmp(done->read_arrival.player.name, client->wanted_name) == 0) {
            renaming_take_lookup(server, client, &done->read_arrival.result, now);
        }
        break;
    case SAVE_NAME:
        if (strcmp(done->save_name.player.name, client->wanted_name) == 0) {
            renaming_take_claim(server, client, done->save_name.result);
        }
        break;
    case SAVE_ACHIEVEMENT:
        client->achievements |= (AchievementSet)1 << done->save_achievement.achievement;
        if (done->save_achievement.result.is_new) {
            tell_saved(client, SAVED_ACHIEVEMENT, done->save_achievement.achievement, 0);
        }
        break;
    case SAVE_CHECKPOINT:
        tell_saved(client, SAVED_CHECKPOINT, done->save_checkpoint.move_count, 0);
        break;
    case SAVE_HELP:
        tell_help_counts(client, done->save_help.quest);
        break;
    case SAVE_QUEST:
        if (done->save_quest.result.helped) {
            tell_help_counts(client, done->save_quest.quest);
        }
        tell_saved(client, SAVED_QUEST, done->save_quest.moves,
                   done->save_quest.result.fewest_before);
        break;
    case SAVE_DAILY:
        // A win that is sent for the board is answered with the board.
        if (!done->save_daily.is_for_board) {
            tell_saved(client, SAVED_QUEST, done->save_daily.moves,
                       done->save_daily.result.fewest_before);
        }
        break;
    case READ_DAILY:
        if (client->awaits_daily && client->daily_day == done->read_daily.day) {
            const char *json = done->read_daily.result.json;
            client_stream_start_daily(&client->stream, json ? json : "{}");
            client->awaits_daily = false;
        }
        break;
    case READ_ACHIEVEMENTS:
        client->achievements |= done->read_achievements.result;
        break;
    case READ_CHECKPOINT:
        if (done->read_checkpoint.result.help_taken) {
            tell_help_counts(client, done->read_checkpoint.quest);
        }
        if (client->member.room) {
            quest_runner_resume(client->member.room->arena, client->member.seat,
                                &done->read_checkpoint);
        }
        break;
    case READ_RECORD:
        if (client->awaits_record) {
            const char *json = done->read_record.result.json;
            client_stream_start_record(&client->stream, json ? json : "{}");
        }
        client->awaits_record = false;
        break;
    default:
        moderator_commands_take_reply(&server->moderation, &client->member, done);
    }
}

static void deliver_to_asker(Server *server, const StoreRequest *done, Nanos now) {
    const ClientTable *clients = &server->clients;
    const Key *asker = store_request_asker(done);
    if (!asker) {
        return;
    }
    for (Client *client = client_table_next_with_key(clients, asker, NULL); client;
         client = client_table_next_with_key(clients, asker, client)) {
        if (client->state == CLIENT_WELCOMED) {
            deliver(server, client, done, now);
        }
    }
}

void store_replies_deliver(Server *server, Nanos now) {
    StoreRequest done;
    while (store_take_done(server->store, &done)) {
        if (done.reply) {
            done.reply(&done);
        } else if (done.kind == SAVE_ROUND) {
            deliver_round(&server->clients, &done.save_round);
        } else if (done.kind == READ_ARRIVAL) {
            deliver_arrival(server, &done.read_arrival.player, &done.read_arrival.result, now);
            deliver_to_asker(server, &done, now);
        } else if (done.kind == SAVE_NAME) {
            deliver_arrival(server, &done.save_name.player,
                            &(Arrival){.name_owner = done.save_name.result}, now);
            deliver_to_asker(server, &done, now);
        } else {
            deliver_to_asker(server, &done, now);
        }
        store_request_free(&done);
    }
}
