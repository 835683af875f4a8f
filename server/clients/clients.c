#include "clients/clients.h"

#include "arenas/arena_manager.h"
#include "arenas/quest_runner.h"
#include "clients/admission.h"
#include "clients/chat.h"
#include "clients/store_replies.h"
#include "system/log.h"

#include <sodium.h>
#include <string.h>

#define HELLO_TIME (5 * SECOND)
#define SILENCE_TIME (30 * SECOND)
// A game in an arena speaks at least three times a second.
#define CRASHED_SILENCE (600 * MILLISECOND)
// Joining may take longer by as much as the map takes on a slow line.
enum { SLOWEST_BYTES_PER_SECOND = 16 << 10, MOST_BACKLOG_BYTES = 128 << 10 };
static const Rate MESSAGES_PER_CLIENT = {5 * MILLISECOND, 600};

static void forget(Server *server, int peer, const char *cause, bool keep_seat, Nanos now) {
    Client *client = &server->clients[peer];
    if (client->arena) {
        log_line("arena %d: %s left: %s", client->arena->number, client->hello.name, cause);
        arena_manager_leave(server, client, keep_seat, now);
    }
    server->client_count -= client->state != CLIENT_NONE;
    server->status.players -= client->state == CLIENT_WELCOMED;
    client_stream_free(&client->stream);
    loaded_map_release(client->map);
    *client = (Client){0};
}

void clients_disconnect(Server *server, int peer, const Disconnect *disconnect, Nanos now) {
    sender_send(client_sender(server, peer),
                &(Message){MESSAGE_DISCONNECT, .disconnect = *disconnect});
    server->transport->close(server->transport, peer);
    server->counters.disconnects[disconnect->reason]++;
    if (!server->clients[peer].arena) {
        log_line("refused %s: %s", address_host_text(server->clients[peer].address).text,
                 disconnect->sentence);
    }
    forget(server, peer, disconnect->sentence, disconnect->reason == DISCONNECT_STALLED, now);
}

// The client often knows that its connection is dead before the server does, and a game that has
// crashed comes back as a new visit. Two live games can share a key.
static void drop_earlier_connection(Server *server, const Client *client, Nanos now) {
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        const Client *other = &server->clients[peer];
        bool superseded =
            other->hello.session_id == client->hello.session_id ||
            (other->arena && other->settled && now - other->last_heard > CRASHED_SILENCE);
        if (other->state == CLIENT_WELCOMED && superseded &&
            key_equals(&other->key, &client->key)) {
            clients_disconnect(server, peer,
                               &(Disconnect){DISCONNECT_STALLED, "The game has connected again."},
                               now);
        }
    }
}

static void announce_map(Server *server, int peer, MessageType type, LoadedMap *loaded, Nanos now) {
    Client *client = &server->clients[peer];
    loaded_map_hold(loaded);
    loaded_map_release(client->map);
    client->map = loaded;
    client->settled = client->was_sent_map = false;
    client->maps_announced += type == MESSAGE_NEW_MAP;
    client->deadline =
        now + SILENCE_TIME + (Nanos)loaded->text.size * SECOND / SLOWEST_BYTES_PER_SECOND;
    Message message = {type,
                       .welcome = {min_int(client->hello.newest_version, PROTOCOL_NEWEST_VERSION)}};
    memcpy(message.welcome.map_hash, loaded->hash.bytes, MAP_HASH_BYTES);
    sender_send(client_sender(server, peer), &message);
}

static bool greet(Server *server, int peer, const Hello *hello, Nanos now, Disconnect *refusal) {
    Client *client = &server->clients[peer];
    client->hello = *hello;
    drop_earlier_connection(server, client, now);
    if (!admission_check(server, client, refusal)) {
        return false;
    }
    sodium_memzero(client->hello.password, sizeof client->hello.password);
    client->state = CLIENT_WELCOMED;
    server->status.players++;
    server->transport->admit(server->transport, peer);
    announce_map(server, peer, MESSAGE_WELCOME, arena_manager_likely_map(server, client), now);
    if (!hello->bot) {
        StoreRequest task = client_store_request(client, READ_ACHIEVEMENTS);
        store_add(server->store, &task);
    }
    return true;
}

static void send_arena_info(Server *server, int peer) {
    const Arena *arena = server->clients[peer].arena;
    Message message = {.type = MESSAGE_ARENA};
    message.arena.id = server->status.instance + (uint32_t)arena->number;
    memcpy(message.arena.code, arena->code, CODE_CAPACITY);
    if (arena_is_quest(arena)) {
        memcpy(message.arena.quest, arena->map->id, QUEST_ID_CAPACITY);
    }
    sender_send(client_sender(server, peer), &message);
}

static bool want_snapshot(Server *server, int peer, int maps_heard, Nanos now,
                          Disconnect *refusal) {
    Client *client = &server->clients[peer];
    // It crossed with news of another map.
    if (maps_heard != client->maps_announced) {
        return true;
    }
    // A game needs ticks to start on a new map. Any PAUSE that crossed the news has come by now.
    if (client->arena && !client->settled) {
        client->arena->paused = false;
    }
    client->settled = client->stream.wants_snapshot = true;
    if (client->arena) {
        return true;
    }
    if (!arena_manager_enter(server, client, now, refusal)) {
        return false;
    }
    client->generation = client->arena->generation;
    send_arena_info(server, peer);
    if (!client->was_greeted && server->settings.greeting[0]) {
        chat_tell(server, peer, server->settings.greeting);
    }
    return true;
}

// These mean nothing before it is in an arena.
static void handle_play(Server *server, int peer, const Message *message, Nanos now) {
    Client *client = &server->clients[peer];
    if (message->type == MESSAGE_INPUT) {
        client_stream_take_input(&client->stream, &message->input, client->arena, client->seat, now,
                                 &server->counters);
    } else if (message->type == MESSAGE_SAY) {
        chat_say(server, peer, message->say, now);
    } else if (message->type == MESSAGE_QUEST_COMMAND) {
        quest_runner_take_command(client->arena, client->seat, message->command);
    } else if (message->type == MESSAGE_PAUSE) {
        client->arena->paused =
            message->pause && server->settings.solo && server->status.players == 1;
    }
}

static bool refuse_nonsense(Disconnect *refusal) {
    return disconnect_set(refusal, DISCONNECT_MISBEHAVED,
                          "The server could not understand your game.");
}

static bool handle_message(Server *server, int peer, const Message *message, Nanos now,
                           Disconnect *refusal) {
    Client *client = &server->clients[peer];
    if ((client->state == CLIENT_CONNECTED) != (message->type == MESSAGE_HELLO)) {
        return refuse_nonsense(refusal);
    }
    switch (message->type) {
    case MESSAGE_HELLO:
        return greet(server, peer, &message->hello, now, refusal);
    case MESSAGE_WANT_MAP:
        if (client->was_sent_map || client->settled) {
            return refuse_nonsense(refusal);
        }
        client->was_sent_map = true;
        client_stream_start_map(&client->stream, &client->map->text);
        return true;
    case MESSAGE_WANT_SNAPSHOT:
        return want_snapshot(server, peer, message->maps_heard, now, refusal);
    case MESSAGE_WANT_RECORD:
        client->wants_record = true;
        return true;
    default:
        if (client->arena) {
            handle_play(server, peer, message, now);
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

static void receive(Server *server, int peer, Payload payload, Nanos now) {
    Client *client = &server->clients[peer];
    Message message;
    Disconnect refusal;
    bool good = (rate_allows(MESSAGES_PER_CLIENT, &client->messages_paid_until, now) ||
                 disconnect_set(&refusal, DISCONNECT_MISBEHAVED,
                                "Your game sent far too many messages.")) &&
                (message_decode(payload.data, payload.size, &message)
                     ? handle_message(server, peer, &message, now, &refusal)
                     : refuse_nonsense(&refusal));
    if (!good) {
        clients_disconnect(server, peer, &refusal, now);
    } else if (client->arena && client->settled) {
        apply_skin(client);
        client->last_heard = now;
        client->deadline = now + SILENCE_TIME;
    }
}

void clients_handle_event(Server *server, const PeerEvent *event, Nanos now) {
    if (event->type == PEER_MESSAGE) {
        receive(server, event->peer, event->payload, now);
        return;
    }
    bool quit = event->type == PEER_LEFT;
    forget(server, event->peer, quit ? "They quit." : "The connection was lost.", !quit, now);
    if (event->type == PEER_CONNECTED) {
        server->client_count++;
        server->service_times[event->peer] = now;
        server->clients[event->peer] =
            (Client){CLIENT_CONNECTED, event->address, event->key, now + HELLO_TIME};
    }
}

static void follow_arena(Server *server, int peer, Nanos now) {
    Client *client = &server->clients[peer];
    Arena *arena = client->arena;
    if (client->map != arena->map) {
        client_stream_interrupt(&client->stream);
        announce_map(server, peer, MESSAGE_NEW_MAP, arena->map, now);
        send_arena_info(server, peer);
    } else if (client->generation != arena->generation) {
        client->stream.streaming = false;
        client->stream.wants_snapshot = true;
        client->stream.next_snapshot_allowed = 0;
    }
    client->generation = arena->generation;
}

static bool has_stalled(const Server *server, int peer, Nanos now) {
    return now > server->clients[peer].deadline ||
           server->transport->backlog(server->transport, peer) > MOST_BACKLOG_BYTES;
}

void clients_drop_stalled(Server *server, Nanos now) {
    server->has_stalled_clients = false;
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        if (server->clients[peer].state != CLIENT_NONE && has_stalled(server, peer, now)) {
            clients_disconnect(
                server, peer,
                &(Disconnect){DISCONNECT_STALLED, "Your game stopped keeping up with the server."},
                now);
        }
    }
}

Nanos clients_serve(Server *server, int peer, Nanos now) {
    Client *client = &server->clients[peer];
    if (client->state == CLIENT_NONE) {
        return INT64_MAX;
    }
    server->has_stalled_clients |= has_stalled(server, peer, now);
    store_replies_fetch_record(server, client, now);
    Arena *arena = client->arena;
    if (arena && client->settled) {
        follow_arena(server, peer, now);
    }
    client_stream_send_pieces(&client->stream, client_sender(server, peer));
    if (arena && client->settled && arena->ticked && !quest_runner_is_loading(arena)) {
        client_stream_send_tick(&client->stream, client_sender(server, peer), arena, client->seat,
                                arena->due - TICK_NANOS);
    }
    return arena && client->settled && !client->stream.document ? arena->due : now;
}
