#include "clients/client_messages.h"

#include "arenas/quest_runner.h"
#include "clients/chat.h"
#include "clients/seating.h"
#include "mapfile/map_parser.h"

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

// These mean nothing before it is in an arena.
static void handle_play(ClientTable *clients, int peer, const Message *message, Nanos now) {
    Client *client = &clients->items[peer];
    if (message->type == MESSAGE_INPUT) {
        client_stream_take_input(&client->stream, &message->input, client->arena, client->seat, now,
                                 &clients->counters);
    } else if (message->type == MESSAGE_SAY) {
        chat_say(clients, peer, message->say, now);
    } else if (message->type == MESSAGE_QUEST_COMMAND) {
        quest_runner_take_command(client->arena, client->seat, message->command);
    } else if (message->type == MESSAGE_PAUSE) {
        client->arena->paused = message->pause && clients->settings->solo && clients->welcomed == 1;
    }
}

static bool refuse_nonsense(Disconnect *refusal) {
    return disconnect_set(refusal, DISCONNECT_MISBEHAVED,
                          "The server could not understand your game.");
}

static bool handle_message(ClientTable *clients, int peer, const Message *message, Nanos now,
                           Disconnect *refusal) {
    Client *client = &clients->items[peer];
    if ((client->state == CLIENT_CONNECTED) != (message->type == MESSAGE_HELLO)) {
        return refuse_nonsense(refusal);
    }
    switch (message->type) {
    case MESSAGE_HELLO:
        return seating_welcome(clients, peer, &message->hello, now, refusal);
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
    default:
        if (client->arena) {
            handle_play(clients, peer, message, now);
        }
        return true;
    }
}

static void apply_skin(Client *client) {
    Arena *arena = client->arena;
    int skin = client->hello.skin;
    if (client->seat == SNAKE_NONE) {
        return;
    }
    arena->seats[client->seat].achievements |= client->achievements;
    if (skin > 0 && skin < SKIN_COUNT && client->achievements >> (skin - 1) & 1 &&
        arena->referee.match.players[client->seat].profile.skin != skin) {
        referee_try(&arena->referee, &(Event){EVENT_SKIN, client->seat, .skin = skin});
    }
}

void client_messages_receive(ClientTable *clients, int peer, Payload payload, Nanos now) {
    Client *client = &clients->items[peer];
    Message message;
    Disconnect refusal;
    bool good = (rate_allows(MESSAGES_PER_CLIENT, &client->messages_paid_until, now) ||
                 disconnect_set(&refusal, DISCONNECT_MISBEHAVED,
                                "Your game sent far too many messages.")) &&
                (message_decode(payload.data, payload.size, &message)
                     ? handle_message(clients, peer, &message, now, &refusal)
                     : refuse_nonsense(&refusal));
    if (!good) {
        seating_disconnect(clients, peer, &refusal, now);
    } else if (client->arena && client->settled) {
        apply_skin(client);
        client->last_heard = now;
        client->deadline = now + SILENCE_TIME;
    }
}
