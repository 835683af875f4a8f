#include "server/guests.h"

#include "server/answers.h"
#include "server/chat.h"
#include "server/door.h"
#include "server/lobby.h"
#include "server/quest_desk.h"
#include "system/log.h"

#include <sodium.h>
#include <string.h>

#define HELLO_TIME (5 * SECOND)
#define SILENCE_TIME (30 * SECOND)
// A game in an arena speaks at least three times a second.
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
    server->guest_count -= guest->state != GUEST_NONE;
    server->status.players -= guest->state == GUEST_WELCOMED;
    feed_free(&guest->feed);
    venue_release(guest->venue);
    *guest = (Guest){0};
}

void guests_dismiss(Server *server, int peer, const Farewell *farewell, Nanos now) {
    outlet_send(guest_outlet(server, peer), &(Message){MESSAGE_FAREWELL, .farewell = *farewell});
    server->transport->close(server->transport, peer);
    server->counters.farewells[farewell->reason]++;
    if (!server->guests[peer].arena) {
        log_line("refused %s: %s", address_host_text(server->guests[peer].address).text,
                 farewell->sentence);
    }
    forget(server, peer, farewell->sentence, farewell->reason == FAREWELL_STALLED, now);
}

// The client often knows that its connection is dead before the server does, and a game that has
// crashed comes back as a new visit. Two live games can share a key.
static void drop_earlier_connection(Server *server, const Guest *guest, Nanos now) {
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        const Guest *other = &server->guests[peer];
        bool superseded =
            other->hello.visit == guest->hello.visit ||
            (other->arena && other->settled && now - other->last_heard > CRASHED_SILENCE);
        if (other->state == GUEST_WELCOMED && superseded && key_equals(&other->key, &guest->key)) {
            guests_dismiss(server, peer,
                           &(Farewell){FAREWELL_STALLED, "The game has connected again."}, now);
        }
    }
}

static void announce_map(Server *server, int peer, MessageType type, Venue *venue, Nanos now) {
    Guest *guest = &server->guests[peer];
    venue_hold(venue);
    venue_release(guest->venue);
    guest->venue = venue;
    guest->settled = guest->was_sent_map = false;
    guest->maps_announced += type == MESSAGE_NEW_MAP;
    guest->deadline =
        now + SILENCE_TIME + (Nanos)venue->text.size * SECOND / SLOWEST_BYTES_PER_SECOND;
    Message message = {type,
                       .welcome = {min_int(guest->hello.newest_version, PROTOCOL_NEWEST_VERSION)}};
    memcpy(message.welcome.map_hash, venue->hash.bytes, MAP_HASH_BYTES);
    outlet_send(guest_outlet(server, peer), &message);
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
    server->status.players++;
    server->transport->admit(server->transport, peer);
    announce_map(server, peer, MESSAGE_WELCOME, lobby_likely_venue(server, guest), now);
    if (!hello->bot) {
        Errand errand = guest_errand(guest, READ_FEATS);
        store_add(server->store, &errand);
    }
    return true;
}

static void tell_whereabouts(Server *server, int peer) {
    const Arena *arena = server->guests[peer].arena;
    Message message = {.type = MESSAGE_ARENA};
    message.arena.id = server->status.instance + (uint32_t)arena->number;
    memcpy(message.arena.code, arena->code, CODE_CAPACITY);
    if (arena_mode(arena) == MODE_QUEST) {
        memcpy(message.arena.quest, arena->venue->id, QUEST_ID_CAPACITY);
    }
    outlet_send(guest_outlet(server, peer), &message);
}

static bool want_snapshot(Server *server, int peer, int maps_heard, Nanos now, Farewell *refusal) {
    Guest *guest = &server->guests[peer];
    // It crossed with news of another map.
    if (maps_heard != guest->maps_announced) {
        return true;
    }
    // A game needs ticks to start on a new map. Any PAUSE that crossed the news has come by now.
    if (guest->arena && !guest->settled) {
        guest->arena->paused = false;
    }
    guest->settled = guest->feed.wants_snapshot = true;
    if (guest->arena) {
        return true;
    }
    if (!lobby_enter(server, guest, now, refusal)) {
        return false;
    }
    guest->edition = guest->arena->edition;
    tell_whereabouts(server, peer);
    if (!guest->was_greeted && server->settings.greeting[0]) {
        chat_tell(server, peer, server->settings.greeting);
    }
    return true;
}

// These mean nothing before it is in an arena.
static void handle_play(Server *server, int peer, const Message *message, Nanos now) {
    Guest *guest = &server->guests[peer];
    if (message->type == MESSAGE_INPUT) {
        feed_take_input(&guest->feed, &message->input, guest->arena, guest->seat, now,
                        &server->counters);
    } else if (message->type == MESSAGE_SAY) {
        chat_say(server, peer, message->say, now);
    } else if (message->type == MESSAGE_ORDER) {
        quest_desk_take_order(guest->arena, guest->seat, message->order);
    } else if (message->type == MESSAGE_PAUSE) {
        guest->arena->paused =
            message->pause && server->settings.solo && server->status.players == 1;
    }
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
        if (guest->was_sent_map || guest->settled) {
            return refuse_nonsense(refusal);
        }
        guest->was_sent_map = true;
        feed_start_map(&guest->feed, &guest->venue->text);
        return true;
    case MESSAGE_WANT_SNAPSHOT:
        return want_snapshot(server, peer, message->maps_heard, now, refusal);
    case MESSAGE_WANT_RECORD:
        guest->wants_record = true;
        return true;
    default:
        if (guest->arena) {
            handle_play(server, peer, message, now);
        }
        return true;
    }
}

static void dress(Guest *guest) {
    Arena *arena = guest->arena;
    int skin = guest->hello.skin;
    if (guest->seat == SNAKE_NONE) {
        return;
    }
    arena->seats[guest->seat].feats |= guest->feats;
    if (skin > 0 && skin < SKIN_COUNT && guest->feats >> (skin - 1) & 1 &&
        arena->referee.match.players[guest->seat].profile.skin != skin) {
        referee_try(&arena->referee, &(Event){EVENT_SKIN, guest->seat, .skin = skin});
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
    } else if (guest->arena && guest->settled) {
        dress(guest);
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
        server->guest_count++;
        server->service_times[event->peer] = now;
        server->guests[event->peer] =
            (Guest){GUEST_CONNECTED, event->address, event->key, now + HELLO_TIME};
    }
}

static void follow_arena(Server *server, int peer, Nanos now) {
    Guest *guest = &server->guests[peer];
    Arena *arena = guest->arena;
    if (guest->venue != arena->venue) {
        feed_interrupt(&guest->feed);
        announce_map(server, peer, MESSAGE_NEW_MAP, arena->venue, now);
        tell_whereabouts(server, peer);
    } else if (guest->edition != arena->edition) {
        guest->feed.streaming = false;
        guest->feed.wants_snapshot = true;
        guest->feed.next_snapshot_allowed = 0;
    }
    guest->edition = arena->edition;
}

static bool has_stalled(const Server *server, int peer, Nanos now) {
    return now > server->guests[peer].deadline ||
           server->transport->backlog(server->transport, peer) > MOST_BACKLOG_BYTES;
}

void guests_drop_stalled(Server *server, Nanos now) {
    server->has_stalled_guests = false;
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        if (server->guests[peer].state != GUEST_NONE && has_stalled(server, peer, now)) {
            guests_dismiss(
                server, peer,
                &(Farewell){FAREWELL_STALLED, "Your game stopped keeping up with the server."},
                now);
        }
    }
}

Nanos guests_serve(Server *server, int peer, Nanos now) {
    Guest *guest = &server->guests[peer];
    if (guest->state == GUEST_NONE) {
        return INT64_MAX;
    }
    server->has_stalled_guests |= has_stalled(server, peer, now);
    answers_fetch_record(server, guest, now);
    Arena *arena = guest->arena;
    if (arena && guest->settled) {
        follow_arena(server, peer, now);
    }
    feed_send_pieces(&guest->feed, guest_outlet(server, peer));
    if (arena && guest->settled && arena->ticked && !quest_desk_is_loading(arena)) {
        feed_send_tick(&guest->feed, guest_outlet(server, peer), arena, guest->seat,
                       arena->due - TICK_NANOS);
    }
    return arena && guest->settled && !guest->feed.document ? arena->due : now;
}
