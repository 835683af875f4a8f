#include "server/guests.h"

#include "server/lobby.h"
#include "system/log.h"
#include "system/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define HELLO_TIME (5 * SECOND)
#define MAP_TIME (120 * SECOND)

static void forget(Server *server, int peer, const char *cause) {
    Guest *guest = &server->guests[peer];
    if (guest->arena) {
        log_line("arena %d: %s left: %s", guest->arena->number, guest->name, cause);
        arena_unseat_guest(guest->arena, guest->seat);
    }
    server->player_count -= guest->state == GUEST_WELCOMED;
    feed_free(&guest->feed);
    *guest = (Guest){0};
}

void guests_dismiss(Server *server, int peer, FarewellReason reason, const char *format, ...) {
    Message message = {MESSAGE_FAREWELL, .farewell = {.reason = (int)reason}};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.farewell.sentence, SENTENCE_CAPACITY, format, arguments);
    va_end(arguments);
    outlet_send(guest_outlet(server, peer), &message);
    server->transport->close(server->transport, peer);
    forget(server, peer, message.farewell.sentence);
}

static void greet(Server *server, int peer, const Hello *hello, Nanos now) {
    Guest *guest = &server->guests[peer];
    int version = min_int(hello->newest_version, PROTOCOL_NEWEST_VERSION);
    if (version < max_int(hello->oldest_version, PROTOCOL_OLDEST_VERSION)) {
        guests_dismiss(server, peer, FAREWELL_VERSION,
                       "This server speaks protocol %d to %d, and your game speaks %d to %d.",
                       PROTOCOL_OLDEST_VERSION, PROTOCOL_NEWEST_VERSION, hello->oldest_version,
                       hello->newest_version);
    } else if (!hello->name[0] || !text_is_printable(hello->name)) {
        guests_dismiss(server, peer, FAREWELL_NAME, "A name must be printable text.");
    } else if (server->player_count >= server->settings.max_players) {
        guests_dismiss(server, peer, FAREWELL_FULL, "The server is full (%d players).",
                       server->settings.max_players);
    } else {
        *guest = (Guest){.state = GUEST_WELCOMED, .deadline = now + MAP_TIME, .bot = hello->bot};
        memcpy(guest->name, hello->name, sizeof guest->name);
        server->player_count++;
        outlet_send(guest_outlet(server, peer), &(Message){MESSAGE_WELCOME, .welcome = {version}});
    }
}

static void enter_arena(Server *server, Guest *guest, Nanos now) {
    guest->arena = lobby_find_arena(server, now);
    guest->seat = arena_seat_guest(guest->arena, guest->name, guest->bot);
    log_line("arena %d: %s joined", guest->arena->number, guest->name);
}

// Returns false for a message that has no place in the guest's state.
static bool handle_message(Server *server, int peer, const Message *message, Nanos now) {
    Guest *guest = &server->guests[peer];
    if ((guest->state == GUEST_CONNECTED) != (message->type == MESSAGE_HELLO)) {
        return false;
    }
    switch (message->type) {
    case MESSAGE_HELLO:
        greet(server, peer, &message->hello, now);
        return true;
    case MESSAGE_WANT_MAP:
        if (guest->was_sent_map || guest->arena) {
            return false;
        }
        guest->was_sent_map = true;
        feed_start_map(&guest->feed, &server->map_text);
        return true;
    case MESSAGE_WANT_SNAPSHOT:
        if (!guest->arena) {
            enter_arena(server, guest, now);
        }
        guest->feed.wants_snapshot = true;
        return true;
    case MESSAGE_INPUT:
        if (guest->arena) {
            feed_take_input(&guest->feed, &message->input, guest->arena, guest->seat, now);
        }
        return true;
    default:
        return true;
    }
}

void guests_handle_event(Server *server, const PeerEvent *event, Nanos now) {
    if (event->type != PEER_MESSAGE) {
        forget(server, event->peer, "The connection ended.");
    }
    if (event->type == PEER_CONNECTED) {
        server->guests[event->peer] = (Guest){GUEST_CONNECTED, now + HELLO_TIME};
    }
    Message message;
    if (event->type == PEER_MESSAGE &&
        !(message_decode(event->payload.data, event->payload.size, &message) &&
          handle_message(server, event->peer, &message, now))) {
        guests_dismiss(server, event->peer, FAREWELL_MISBEHAVED,
                       "The server could not understand your game.");
    }
}
