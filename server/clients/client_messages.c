#include "clients/client_messages.h"

#include "arenas/quest_runner.h"
#include "clients/admission.h"
#include "clients/chat.h"
#include "clients/chat_commands.h"
#include "clients/seating.h"
#include "mapfile/map_parser.h"

#include <string.h>

enum { MOST_EARLY_BYTES = 8 << 10 };
static const Rate MESSAGES_PER_CLIENT = {5 * MILLISECOND, 600};

// An arena's map can change to one that came after the client's release.
static bool can_read_map(const Client *client, Disconnect *refusal) {
    return hello_can_follow(&client->hello, map_version(&client->map->space->map), refusal);
}

static bool want_snapshot(ClientTable *clients, int peer, int maps_heard, Nanos now,
                          Disconnect *refusal) {
    Client *client = &clients->items[peer];
    // It crossed with news of another map.
    if (maps_heard != client->maps_announced) {
        return true;
    }
    // A game needs ticks to start on a new map. Any PAUSE that crossed the news has come by now.
    if (client->arena && !client->settled) {
        client->arena->paused = false;
    }
    client->settled = client->stream.wants_snapshot = true;
    return can_read_map(client, refusal) &&
           (client->arena || seating_enter(clients, peer, now, refusal));
}

// It takes back their moves too.
static void tell_partner_of_rewind(ClientTable *clients, const Client *client,
                                   QuestCommand command) {
    static const char *const DEEDS[] = {[QUEST_UNDO] = "undid a move",
                                        [QUEST_CHECKPOINT] = "went back to the checkpoint",
                                        [QUEST_RESTART] = "restarted the quest"};
    if (!arena_is_quest(client->arena) || client->arena->clients < 2 ||
        client->seat == SNAKE_NONE || command.kind < QUEST_UNDO || command.kind > QUEST_RESTART) {
        return;
    }
    for (int peer = 0; peer < clients->capacity; peer++) {
        if (clients->items[peer].arena == client->arena && &clients->items[peer] != client) {
            chat_tell(clients, peer,
                      path_of("%s %s.", client->hello.name, DEEDS[command.kind]).text);
        }
    }
}

// These mean nothing before it is in an arena.
static void handle_play(ClientTable *clients, int peer, const Message *message, Nanos now) {
    Client *client = &clients->items[peer];
    if (message->type == MESSAGE_INPUT) {
        client_stream_take_input(&client->stream, &message->input, client->arena, client->seat, now,
                                 &clients->counters);
    } else if (message->type == MESSAGE_SAY) {
        bool is_command = message->say[strspn(message->say, " ")] == '/';
        (is_command ? chat_commands_run : chat_say)(clients, peer, message->say, now);
    } else if (message->type == MESSAGE_QUEST_COMMAND) {
        quest_runner_take_command(client->arena, client->seat, message->command);
        tell_partner_of_rewind(clients, client, message->command);
    } else if (message->type == MESSAGE_PAUSE) {
        client->arena->paused = message->pause && clients->settings->solo &&
                                (clients->welcomed == 1 || clients->settings->one_screen);
    }
}

static bool refuse_nonsense(Disconnect *refusal) {
    return disconnect_set(refusal, DISCONNECT_MISBEHAVED,
                          "The server could not understand your game.");
}

static bool refuse_flood(Disconnect *refusal) {
    return disconnect_set(refusal, DISCONNECT_MISBEHAVED, "Your game sent far too many messages.");
}

static bool handle_message(ClientTable *clients, int peer, const Message *message, Nanos now,
                           Disconnect *refusal) {
    Client *client = &clients->items[peer];
    if ((client->state == CLIENT_CONNECTED) != (message->type == MESSAGE_HELLO)) {
        return refuse_nonsense(refusal);
    }
    switch (message->type) {
    case MESSAGE_HELLO:
        return seating_take_hello(clients, peer, &message->hello, now, refusal);
    case MESSAGE_WANT_MAP:
        if (client->was_sent_map || client->settled) {
            return refuse_nonsense(refusal);
        }
        if (!can_read_map(client, refusal)) {
            return false;
        }
        client->was_sent_map = true;
        client_stream_start_map(&client->stream, &client->map->text);
        return true;
    case MESSAGE_WANT_SNAPSHOT:
        return want_snapshot(clients, peer, message->maps_heard, now, refusal);
    case MESSAGE_WANT_RECORD:
        client->wants_record = true;
        return true;
    case MESSAGE_WANT_ROOM:
        client->wants_room = true;
        return true;
    default:
        if (client->arena) {
            handle_play(clients, peer, message, now);
        }
        return true;
    }
}

static bool keep_for_later(Client *client, Payload payload, Disconnect *refusal) {
    bytes_append(&client->early_messages, &payload.size, sizeof payload.size);
    bytes_append(&client->early_messages, payload.data, payload.size);
    return client->early_messages.size <= MOST_EARLY_BYTES || refuse_flood(refusal);
}

static bool take_message(ClientTable *clients, int peer, Payload payload, Nanos now,
                         Disconnect *refusal) {
    Client *client = &clients->items[peer];
    Message message;
    if (!rate_allows(MESSAGES_PER_CLIENT, &client->messages_paid_until, now)) {
        return refuse_flood(refusal);
    }
    if (!message_decode(payload.data, payload.size, &message)) {
        return refuse_nonsense(refusal);
    }
    return client->state == CLIENT_AWAITS_NAME
               ? keep_for_later(client, payload, refusal)
               : handle_message(clients, peer, &message, now, refusal);
}

void client_messages_receive(ClientTable *clients, int peer, Payload payload, Nanos now) {
    Client *client = &clients->items[peer];
    Disconnect refusal;
    if (!take_message(clients, peer, payload, now, &refusal)) {
        departure_force(clients, peer, &refusal, now);
    } else if (client->arena && client->settled) {
        if (client->seat != SNAKE_NONE) {
            client->arena->seats[client->seat].achievements |= client->achievements;
        }
        client->last_heard = now;
        client->deadline = now + SILENCE_TIME;
    }
}

void client_messages_take_name_owner(ClientTable *clients, int peer, const Arrival *found,
                                     Nanos now) {
    Client *client = &clients->items[peer];
    Disconnect refusal;
    if (client->state == CLIENT_AWAITS_NAME
            ? !seating_welcome(clients, peer, found, now, &refusal)
            : !admission_check_owner(
                  client, found->name_owner.found ? &found->name_owner.key : NULL, &refusal)) {
        departure_force(clients, peer, &refusal, now);
    }
    Bytes early = client->early_messages;
    client->early_messages = (Bytes){0};
    for (size_t at = 0, size = 0; at < early.size && client->state == CLIENT_WELCOMED;
         at += sizeof size + size) {
        memcpy(&size, early.data + at, sizeof size);
        client_messages_receive(clients, peer, (Payload){early.data + at + sizeof size, size}, now);
    }
    bytes_free(&early);
}
