#include "clients/drain.h"

#include "clients/chat.h"
#include "clients/seating.h"

void drain_start(ClientTable *clients) {
    if (!clients->draining) {
        chat_announce(clients, NULL, "The server will stop when the rounds under way have ended.");
    }
    clients->draining = true;
}

// The players get to see the podium first.
static bool has_round_under_way(const Arena *arena) {
    const Match *match = &arena->referee.match;
    return !match_is_quest(match) &&
           (match->playing || match->phase_ends - match->world.tick > BREAK_TICKS / 2);
}

void drain_send_away(ClientTable *clients, Nanos now) {
    bool any_round = false;
    for (int i = 0; i < clients->arenas->count; i++) {
        any_round |= has_round_under_way(clients->arenas->items[i]);
    }
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Arena *arena = clients->items[peer].arena;
        bool in_a_round = arena && !arena_is_quest(arena);
        if (clients->items[peer].state != CLIENT_NONE &&
            !(in_a_round ? has_round_under_way(arena) : any_round)) {
            seating_disconnect(clients, peer,
                               &(Disconnect){DISCONNECT_STOPPING, "The server has been stopped."},
                               now);
        }
    }
    for (int i = clients->reserved.count - 1; i >= 0; i--) {
        const Arena *arena = clients->reserved.items[i].arena;
        if (!has_round_under_way(arena)) {
            reserved_seats_drop(&clients->reserved, &clients->reserved.items[i]);
        }
    }
}
