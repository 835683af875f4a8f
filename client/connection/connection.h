// A connection looks a server up or starts one, without waiting, and then runs a session.
#pragma once

#include "connection/local_server.h"
#include "session/known_servers.h"
#include "session/session.h"
#include "system/task.h"

typedef struct {
    KeyPair keys;
    PlayRequest request;
    SessionOptions options;
    Task *opening;
    KnownServers known_servers;
    Path map_cache;
    // This is the key that the server showed, if that is why it was refused.
    atomic_bool key_refused;
    Key server_key;
    // This is NULL until the server has been found or started.
    Session *session;
    // This is empty until it has failed or ended.
    Error ending;
    // These lead to a local server, for the guests that the hello announced. Each is NULL once it
    // is taken.
    Transport *guest_ends[MOST_GUESTS];
} Connection;

// The connection fills in the hello and the map cache of the options.
Connection *connection_begin(const PlayRequest *request, const KeyPair *keys,
                             LocalServers *local_servers, SessionOptions options);
// This connects a guest to the server that `first` leads to. The keys are those of `first`.
Connection *connection_begin_guest(const PlayRequest *request, Connection *first,
                                   SessionOptions options);
// This takes NULL too.
void connection_end(Connection *connection);

// This returns the request that leads back to where the player is, or was going: the same room, in
// the same role. The server gives them their seat again if it has kept it.
PlayRequest connection_way_back(const Connection *connection);

// Call it as often as session_update.
void connection_update(Connection *connection, Nanos now);
// This returns once the server has been found or started, so that a mistake on the command line
// needs no window. It does not join yet.
bool connection_await_server(Connection *connection, Error *error);
