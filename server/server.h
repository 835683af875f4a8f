// The game server, without its clock or its sockets: both are passed in.
#pragma once

#include "protocol/status.h"
#include "server/fleet_sync.h"
#include "server/state.h"

typedef struct {
    ServerSettings settings;
    Store *store;
    ArenaManager arenas;
    ClientTable clients;
    FleetSync fleet_sync;
    // Kept current, for status queries.
    ServerStatus status;
} Server;

// Takes over the catalog, and borrows the transport and the state.
Server *server_create(const ServerSettings *settings, const MapCatalog *catalog,
                      Transport *transport, ServerState *state);
void server_destroy(Server *server);

// Takes over the catalog. Rounds under way keep their maps, and arenas their number of seats.
void server_reconfigure(Server *server, const ServerSettings *settings, const MapCatalog *catalog);

// Takes over the lists, and sends away whoever they no longer allow.
void server_set_access(Server *server, Access *access, Nanos now);

// Takes in what has arrived and plays the ticks that are due. Returns when to call again.
Nanos server_update(Server *server, Nanos now);

// No arena is open, and nobody is on their way in.
bool server_is_idle(const Server *server);

// Stores the rounds under way, and tells every client that the server is stopping.
void server_disconnect_all(Server *server);
