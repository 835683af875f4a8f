#include "server/guests.h"

#include "server/chat.h"
#include "server/door.h"
#include "server/lobby.h"
#include "system/log.h"

#include <sodium.h>
#include <string.h>

#define HELLO_TIME (5 * SECOND)
#define SILENCE_TIME (30 * SECOND)
// A game in an arena speaks at least every other tick.
#define CRASHED_SILENCE (600 * MILLISECOND)
// Joining may take longer by as much as the map takes on a slow line.
enum { SLOWEST_BYTES_PER_SECOND = 16 << 10, MOST_BACKLOG_BYTES = 128 << 10 };
static const Rate MESSAGES_PER_GUEST = {5 * MILLISECOND, 600};

static void forget(Server *server, int peer, const char *cause, bool keep_seat, Nanos now) {
    Guest *guest = &server->guests[peer];
    if (guest->arena) {
        log_line("arena %d: %s left: %s", guest->arena->number, guest->hello.name, cause);
        lobby_leave(server, guest, keep_seat, now);
    }
    server->status.players -= guest->state == GUEST_WELCOMED;
    feed_free(&guest->feed);
    *guest = (Guest){0};
}

void guests_dismiss(Server *server, int peer, const Farewell *farewell, Nanos now) {
    outlet_send(guest_outlet(server, peer), &(Message){MESSAGE_FAREWELL, .farewell = *farewell});
    server->transport->close(server->transport, peer);
    forget(server, peer, farewell->sentence, farewell->reason == FAREWELL_STALLED, now);
}

// The client often knows that its connection is dead before the server does, and a game that has
// crashed comes back as a new visit. Two live games can share a key.
static void drop_earlier_connection(Server *server, const Guest *guest, Nanos now) {
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        const Guest *other = &server->guests[peer];
        bool superseded = other->hello.visit == guest->hello.visit ||
                          (other->arena && now - other->last_heard > CRASHED_SILENCE);
        if (other->state == GUEST_WELCOMED && superseded && key_equals(&other->key, &guest->key)) {
            guests_dismiss(server, peer,
                           &(Farewell){FAREWELL_STALLED, "The game has connected again."}, now);
        }
    }
}

static bool greet(Server *server, int peer, const Hello *hello, Nanos now, Farewell *refusal) {
    Guest *guest = &server->guests[peer];
    guest->hello = *hello;
    drop_earlier_connection(server, guest, now);
    if (!door_admits(server, guest, refusal)) {
        return false;
    }
    sodium_memzero(guest->hello.password, sizeof guest->hello.password);
    guest->state = GUEST_WELCOMED;
    guest->deadline =
        now + SILENCE_TIME + (Nanos)server->map_text.size * SECOND / SLOWEST_BYTES_PER_SECOND;
    server->status.players++;
    server->transport->admit(server->transport, peer);
    Message welcome = {MESSAGE_WELCOME,
                       .welcome = {min_int(hello->newest_version, PROTOCOL_NEWEST_VERSION)}};
    memcpy(welcome.welcome.map_hash, server->map_hash.bytes, MAP_HASH_BYTES);
    outlet_send(guest_outlet(server, peer), &welcome);
    return true;
}

static bool enter_arena(Server *server, int peer, Nanos now, Farewell *refusal) {
    Guest *guest = &server->guests[peer];
    if (!lobby_enter(server, guest, now, refusal)) {
        return false;
    }
    Message message = {.type = MESSAGE_ARENA};
    memcpy(message.arena_code, guest->arena->code, CODE_CAPACITY);
    outlet_send(guest_outlet(server, peer), &message);
    return true;
}

static bool refuse_nonsense(Farewell *refusal) {
    return farewell_set(refusal, FAREWELL_MISBEHAVED, "The server could not understand your game.");
}

static bool handle_message(Server *server, int peer, const Message *message, Nanos now,
                           Farewell *refusal) {
    Guest *guest = &server->guests[peer];
    if ((guest->state == GUEST_CONNECTED) != (message->type == MESSAGE_HELLO)) {
        return refuse_nonsense(refusal);
    }
    switch (message->type) {
    case MESSAGE_HELLO:
        return greet(server, peer, &message->hello, now, refusal);
    case MESSAGE_WANT_MAP:
        if (guest->was_sent_map || guest->arena) {
            return refuse_nonsense(refusal);
        }
        guest->was_sent_map = true;
        feed_start_map(&guest->feed, &server->map_text);
        return true;
    case MESSAGE_WANT_SNAPSHOT:
        guest->feed.wants_snapshot = true;
        return guest->arena || enter_arena(server, peer, now, refusal);
    case MESSAGE_INPUT:
        if (guest->arena) {
            feed_take_input(&guest->feed, &message->input, guest->arena, guest->seat, now);
        }
        return true;
    case MESSAGE_SAY:
        if (guest->arena) {
            chat_say(server, peer, message->say, now);
        }
        return true;
    default:
        return true;
    }
}

static void receive(Server *server, int peer, Payload payload, Nanos now) {
    Guest *guest = &server->guests[peer];
    Message message;
    Farewell refusal;
    bool good =
        (rate_allows(MESSAGES_PER_GUEST, &guest->messages_paid_until, now) ||
         farewell_set(&refusal, FAREWELL_MISBEHAVED, "Your game sent far too many messages.")) &&
        (message_decode(payload.data, payload.size, &message)
             ? handle_message(server, peer, &message, now, &refusal)
             : refuse_nonsense(&refusal));
    if (!good) {
        guests_dismiss(server, peer, &refusal, now);
    } else if (guest->arena) {
        guest->last_heard = now;
        guest->deadline = now + SILENCE_TIME;
    }
}

void guests_handle_event(Server *server, const PeerEvent *event, Nanos now) {
    if (event->type == PEER_MESSAGE) {
        receive(server, event->peer, event->payload, now);
        return;
    }
    bool quit = event->type == PEER_LEFT;
    forget(server, event->peer, quit ? "They quit." : "The connection was lost.", !quit, now);
    if (event->type == PEER_CONNECTED) {
        server->guests[event->peer] =
            (Guest){GUEST_CONNECTED, event->address, event->key, now + HELLO_TIME};
    }
}

void guests_serve(Server *server, int peer, Nanos now) {
    Guest *guest = &server->guests[peer];
    if (now > guest->deadline ||
        server->transport->backlog(server->transport, peer) > MOST_BACKLOG_BYTES) {
        guests_dismiss(
            server, peer,
            &(Farewell){FAREWELL_STALLED, "Your game stopped keeping up with the server."}, now);
        return;
    }
    feed_send_pieces(&guest->feed, guest_outlet(server, peer));
    if (guest->arena && guest->arena->ticked) {
        feed_send_tick(&guest->feed, guest_outlet(server, peer), guest->arena, guest->seat,
                       guest->arena->due - TICK_NANOS);
    }
}
