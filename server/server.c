#include "server/server.h"

#include "arenas/arena_play.h"
#include "base/alloc.h"
#include "rooms/placement.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

Server *server_create(const ServerSettings *settings, const MapCatalog *catalog,
                      Transport *transport, ServerState *state) {
    Server *server = alloc_zeroed(1, sizeof *server);
    uint32_t instance = state->fleet_id ? state->fleet_id : randombytes_random();
    server->settings = *settings;
    server->store = state->store;
    server->status = (ServerStatus){.instance = instance, .version = PROTOCOL_VERSION};
    room_manager_init(&server->rooms, &server->settings, state->store, instance);
    client_table_init(&server->clients, transport, &server->rooms);
    server->moderation = (Moderation){
        .clients = &server->clients, .store = state->store, .sanctions = state->sanctions};
    server->fleet.clients = &server->clients;
    server->fleet.id = state->fleet_id;
    server->fleet.key = state->keys.public;
    server->searches = (PlayerSearches){.fleet = &server->fleet, .moderation = &server->moderation};
    server->heartbeat = (Heartbeat){.fleet = &server->fleet,
                                    .moderation = &server->moderation,
                                    .searches = &server->searches,
                                    .last_event = state->last_event};
    server->host_maps.clients = &server->clients;
    rate_table_init(&server->newcomers);
    server_reconfigure(server, settings, catalog);
    return server;
}

void server_destroy(Server *server) {
    heartbeat_stop(&server->heartbeat);
    host_maps_free(&server->host_maps);
    access_free(&server->moderation.access);
    client_table_free(&server->clients);
    room_manager_free(&server->rooms);
    rate_table_free(&server->newcomers);
    free(server);
}

void server_reconfigure(Server *server, const ServerSettings *settings, const MapCatalog *catalog) {
    server->settings = *settings;
    store_keep_rounds(server->store, settings->keep_rounds);
    map_catalog_free(&server->rooms.catalog);
    server->rooms.catalog = *catalog;
    room_manager_follow_reload(&server->rooms);

    ServerStatus *status = &server->status;
    status->max_players = settings->max_players;
    status->needs_password = settings->password[0];
    status->modes = 0;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        if (settings->offers_mode[mode] && catalog->rotations[mode].count > 0) {
            status->modes |= 1 << mode;
        }
    }
    memcpy(status->name, settings->name, sizeof status->name);
    memcpy(status->map, placement_first_map(&server->rooms, &(Hello){0})->space->map.name,
           sizeof status->map);
}

bool server_is_idle(const Server *server) {
    return server->rooms.count == 0 && server->clients.connected == 0;
}

void server_disconnect_all(Server *server) {
    heartbeat_save_rooms(&server->heartbeat);
    for (int i = 0; i < server->rooms.count; i++) {
        arena_stop(server->rooms.items[i]->arena, server->store);
        server->rooms.items[i]->is_emptying = true;
    }
    ClientTable *clients = &server->clients;
    for (Client *client = clients->items; client < clients->items + clients->capacity; client++) {
        if (client->state != CLIENT_NONE) {
            client_table_disconnect(clients, client, NOTICE(NOTICE_SERVER_STOPPED), 0);
        }
    }
}
