#include "server/server.h"

#include "base/alloc.h"
#include "mapfile/map_text.h"
#include "server/guests.h"
#include "server/lobby.h"
#include "system/log.h"

#include <stdlib.h>

// After a longer stall an arena carries on from where it was, since nobody could steer meanwhile.
#define MOST_CATCH_UP (4 * TICK_NANOS)

Server *server_create(const ServerSettings *settings, const Space *space, Transport *transport,
                      Store *store) {
    Server *server = alloc_zeroed(1, sizeof *server);
    server->settings = *settings;
    server->space = space;
    server->transport = transport;
    server->store = store;
    server->guests = alloc_zeroed((size_t)transport->peer_capacity, sizeof(Guest));
    server->mind.random.state = settings->seed;
    map_write(&space->map, &server->map_text);
    return server;
}

void server_destroy(Server *server) {
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        feed_free(&server->guests[peer].feed);
    }
    for (int i = 0; i < server->arena_count; i++) {
        arena_destroy(server->arenas[i]);
    }
    mind_free(&server->mind);
    bytes_free(&server->map_text);
    bytes_free(&server->scratch);
    free(server->arenas);
    free(server->guests);
    free(server);
}

static void play_due_ticks(Server *server, Arena *arena, Nanos now) {
    if (now - arena->due > MOST_CATCH_UP) {
        log_line("warning: arena %d stalled for %lld ms", arena->number,
                 (long long)((now - arena->due) / MILLISECOND));
        arena->due += (now - arena->due) / TICK_NANOS * TICK_NANOS;
    }
    arena->ticked = arena->due <= now;
    for (; arena->due <= now; arena->due += TICK_NANOS) {
        arena_tick(arena, &server->mind, server->store);
    }
}

static void serve_guest(Server *server, int peer, Nanos now) {
    Guest *guest = &server->guests[peer];
    if (!guest->arena && now > guest->deadline) {
        guests_dismiss(server, peer, FAREWELL_MISBEHAVED, "Joining took too long.");
        return;
    }
    feed_send_pieces(&guest->feed, guest_outlet(server, peer));
    if (guest->arena && guest->arena->ticked) {
        feed_send_tick(&guest->feed, guest_outlet(server, peer), guest->arena, guest->seat,
                       guest->arena->due - TICK_NANOS);
    }
}

Nanos server_update(Server *server, Nanos now) {
    Transport *transport = server->transport;
    for (PeerEvent event; transport->poll(transport, now, &event);) {
        guests_handle_event(server, &event, now);
    }
    lobby_close_empty_arenas(server);
    for (int i = 0; i < server->arena_count; i++) {
        play_due_ticks(server, server->arenas[i], now);
    }
    bool idle = true;
    for (int peer = 0; peer < transport->peer_capacity; peer++) {
        if (server->guests[peer].state != GUEST_ABSENT) {
            idle = false;
            serve_guest(server, peer, now);
        }
    }
    transport->flush(transport);
    Nanos interval = idle ? TICK_NANOS : PHASE_NANOS;
    return (now / interval + 1) * interval;
}

void server_say_farewell(Server *server) {
    for (int i = 0; i < server->arena_count; i++) {
        arena_store_unfinished_round(server->arenas[i], server->store);
    }
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        if (server->guests[peer].state != GUEST_ABSENT) {
            guests_dismiss(server, peer, FAREWELL_STOPPING, "The server has been stopped.");
        }
    }
}
