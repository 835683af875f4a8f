// The game server, without its clock or its sockets: both are passed in. update.h runs it.
#pragma once

#include "fleet/heartbeat.h"
#include "protocol/status.h"
#include "server/host_maps.h"
#include "server/state.h"

// Each part borrows those above it.
typedef struct {
    ServerSettings settings;
    Store *store;
    RoomManager rooms;
    ClientTable clients;
    Moderation moderation;
    Fleet fleet;
    PlayerSearches searches;
    Heartbeat heartbeat;
    HostMaps host_maps;
    // This limits the new names from each address.
    RateTable newcomers;
    // Kept current, for status queries.
    ServerStatus status;
} Server;

// Takes over the catalog, and borrows the transport and the state.
Server *server_create(const ServerSettings *settings, const MapCatalog *catalog,
                      Transport *transport, ServerState *state);
void server_destroy(Server *server);

// Takes over the catalog. Rounds under way keep their maps, and rooms their number of seats.
void server_reconfigure(Server *server, const ServerSettings *settings, const MapCatalog *catalog);

// No room is open, and nobody is on their way in.
bool server_is_idle(const Server *server);
// Stores the rounds under way, and tells every client that the server is stopping.
void server_disconnect_all(Server *server);
