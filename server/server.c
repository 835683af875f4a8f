#include "server/server.h"

#include "arenas/arena_choice.h"
#include "arenas/arena_play.h"
#include "base/alloc.h"
#include "clients/admission.h"
#include "clients/clients.h"
#include "clients/seating.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

Server *server_create(const ServerSettings *settings, const MapCatalog *catalog,
                      Transport *transport, ServerState *state) {
    Server *server = alloc_zeroed(1, sizeof *server);
    server->store = state->store;
    server->status = (ServerStatus){state->fleet_id ? state->fleet_id : randombytes_random(),
                                    PROTOCOL_OLDEST_VERSION, PROTOCOL_NEWEST_VERSION};
    server->arenas = (ArenaManager){&server->settings, state->store, server->status.instance,
                                    .ai.random.state = settings->seed};
    server->clients = (ClientTable){&server->settings, transport, state->store, &server->arenas,
                                    state->sanctions};
    client_table_init(&server->clients);
    server->clients.fleet.id = state->fleet_id;
    server->fleet_sync =
        (FleetSync){&server->clients, key_text(&state->keys.public), state->last_event};
    server_reconfigure(server, settings, catalog);
    return server;
}

void server_reconfigure(Server *server, const ServerSettings *settings, const MapCatalog *catalog) {
    server->settings = *settings;
    map_catalog_free(&server->arenas.catalog);
    server->arenas.catalog = *catalog;
    ServerStatus *status = &server->status;
    status->max_players = settings->max_players;
    status->needs_password = settings->password[0];
    status->modes = 0;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        status->modes |= (!settings->withheld[mode] && catalog->rotations[mode].count > 0) << mode;
    }
    memcpy(status->name, settings->name, sizeof status->name);
    memcpy(status->map, arena_choice_first_map(&server->arenas, &(Hello){0})->space->map.name,
           sizeof status->map);
    for (int i = 0; i < server->arenas.count; i++) {
        Arena *arena = server->arenas.items[i];
        int room = server_settings_find_room(settings, arena->settings.name);
        RoomSettings usual = server_settings_for_mode(settings, arena_mode(arena));
        if (!arena->lobby) {
            arena_apply_settings(arena, room >= 0 ? &settings->rooms[room] : &usual);
        }
    }
}

void server_set_access(Server *server, Access *access, Nanos now) {
    ClientTable *clients = &server->clients;
    access_free(&clients->access);
    clients->access = *access;
    *access = (Access){0};
    for (int peer = 0; peer < clients->capacity; peer++) {
        Disconnect refusal;
        if (clients->items[peer].state == CLIENT_WELCOMED &&
            !admission_check_bans(clients, &clients->items[peer], &refusal)) {
            departure_force(clients, peer, &refusal, now);
        }
    }
}

void server_destroy(Server *server) {
    fleet_sync_leave(&server->fleet_sync);
    client_table_free(&server->clients);
    arena_manager_free(&server->arenas);
    free(server);
}

Nanos server_update(Server *server, Nanos now) {
    clients_receive(&server->clients, now);
    arena_manager_update(&server->arenas, now);
    fleet_sync_update(&server->fleet_sync, now);
    clients_send(&server->clients, now);
    server->status.players = server->clients.welcomed;
    Nanos phase = tick_nanos((Speed)server->settings.speed) / TICK_PHASES;
    Nanos interval = server->clients.transport->flooded ? phase / 8 : phase;
    // An arena at another speed is not due on these wakes.
    return arena_manager_next_due(&server->arenas, (now / interval + 1) * interval);
}

bool server_is_idle(const Server *server) {
    return server->arenas.count == 0 && server->clients.connected == 0;
}

void server_disconnect_all(Server *server) {
    for (int i = 0; i < server->arenas.count; i++) {
        arena_finish(server->arenas.items[i], server->store, ROUND_STOPPED);
        // So that those who are sent away now do not count as leaving it.
        server->arenas.items[i]->referee.match.playing = false;
    }
    for (int peer = 0; peer < server->clients.capacity; peer++) {
        if (server->clients.items[peer].state != CLIENT_NONE) {
            departure_force(&server->clients, peer,
                            &(Disconnect){DISCONNECT_STOPPING, "The server has been stopped."}, 0);
        }
    }
}
