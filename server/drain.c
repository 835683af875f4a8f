#include "server/drain.h"

#include "arenas/arena_manager.h"
#include "clients/clients.h"

void drain_start(Server *server) {
    if (!server->draining) {
        server_announce(server, NULL, "The server will stop when the rounds under way have ended.");
    }
    server->draining = true;
}

// The players get to see the podium first.
static bool has_round_under_way(const Arena *arena) {
    const Match *match = &arena->referee.match;
    return !match_is_quest(match) &&
           (match->playing || match->phase_ends - match->world.tick > BREAK_TICKS / 2);
}

void drain_send_away(Server *server, Nanos now) {
    bool any_round = false;
    for (int i = 0; i < server->arena_count; i++) {
        any_round |= has_round_under_way(server->arenas[i]);
    }
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        const Arena *arena = server->clients[peer].arena;
        bool in_a_round = arena && !arena_is_quest(arena);
        if (server->clients[peer].state != CLIENT_NONE &&
            !(in_a_round ? has_round_under_way(arena) : any_round)) {
            clients_disconnect(server, peer,
                               &(Disconnect){DISCONNECT_STOPPING, "The server has been stopped."},
                               now);
        }
    }
    for (int i = server->reserved_seat_count - 1; i >= 0; i--) {
        const Arena *arena = server->reserved_seats[i].arena;
        if (!has_round_under_way(arena)) {
            arena_manager_drop_reserved_seat(server, &server->reserved_seats[i]);
        }
    }
}
