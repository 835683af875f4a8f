#include "clients/drain.h"

#include "clients/chat.h"
#include "clients/departure.h"
#include "clients/routing.h"
#include "system/json_line.h"

void drain_start(ClientTable *clients) {
    if (!clients->draining && !fleet_choose(&clients->fleet, false, false, 1)) {
        chat_announce(clients, NULL, "The server will stop when the rounds under way have ended.");
    }
    clients->draining = true;
    log_line("draining");
}

// The players get to see the podium first.
static bool has_round_under_way(const Arena *arena) {
    const Match *match = &arena->referee.match;
    return !match_is_quest(match) && !arena->heir &&
           (match->playing || match->phase_ends - match->world.tick > BREAK_TICKS / 2);
}

// Its players go there together, so a server that takes WebSockets is preferred.
static void choose_heir(ClientTable *clients, Arena *arena) {
    int count = arena->clients + arena->spectators;
    json_t *heir = fleet_choose(&clients->fleet, false, true, count);
    heir = heir ? heir : fleet_choose(&clients->fleet, false, false, count);
    arena->heir = fleet_id_of(heir);
    json_object_set_new(heir, "players", json_integer(json_field_int(heir, "players") + count));
}

// Whoever cannot be sent on is told that the server has stopped.
static void dismiss(ClientTable *clients, int peer, Nanos now) {
    const Fleet *fleet = &clients->fleet;
    const Client *client = &clients->items[peer];
    const Arena *arena = client->arena;
    bool will_be_routed =
        arena ? arena->heir && !arena->is_handed_over : client->state != CLIENT_WELCOMED;
    if (will_be_routed && fleet->is_current) {
        return;
    }
    const json_t *heir = arena ? fleet_find(fleet, arena->heir) : NULL;
    heir = heir ? heir : fleet_choose(fleet, false, client_is_on_websocket(clients, peer), 1);
    if (!routing_send(clients, peer, heir,
                      arena ? arena_manager_id(clients->arenas, arena) : client->hello.arena,
                      now)) {
        departure_force(clients, peer,
                        &(Disconnect){DISCONNECT_STOPPING, "The server has been stopped."}, now);
    }
}

void drain_send_away(ClientTable *clients, Nanos now) {
    bool any_round = false;
    for (int i = 0; i < clients->arenas->count; i++) {
        any_round |= has_round_under_way(clients->arenas->items[i]);
    }
    for (int i = 0; i < clients->arenas->count; i++) {
        Arena *arena = clients->arenas->items[i];
        if (!arena->heir && !(arena_is_quest(arena) ? any_round : has_round_under_way(arena))) {
            choose_heir(clients, arena);
        }
    }
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Arena *arena = clients->items[peer].arena;
        bool in_a_round = arena && !arena_is_quest(arena);
        if (clients->items[peer].state != CLIENT_NONE &&
            !(in_a_round ? has_round_under_way(arena) : any_round)) {
            dismiss(clients, peer, now);
        }
    }
    for (int i = clients->reserved.count - 1; i >= 0; i--) {
        const Arena *arena = clients->reserved.items[i].arena;
        if (!has_round_under_way(arena)) {
            reserved_seats_drop(&clients->reserved, &clients->reserved.items[i]);
        }
    }
}
