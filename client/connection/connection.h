// Getting to a server without waiting: looking it up or starting it, and then a session.
#pragma once

#include "connection/local_server.h"
#include "session/known_servers.h"
#include "session/session.h"
#include "system/task.h"

// Borrows the keys.
typedef struct {
    const KeyPair *keys;
    PlayRequest request;
    SessionOptions options;
    Task *opening;
    KnownServers known_servers;
    Path map_cache;
    // The key that the server showed, if that is why it was refused.
    atomic_bool key_refused;
    Key server_key;
    // NULL until the server has been found or started.
    Session *session;
    // Empty until it has failed or ended.
    Error ending;
} Connection;

// The connection fills in the hello and the map cache of the options.
Connection *connection_begin(const PlayRequest *request, const KeyPair *keys,
                             LocalServers *local_servers, SessionOptions options);
// Takes NULL too.
void connection_end(Connection *connection);

// Call it as often as session_update.
void connection_update(Connection *connection, Nanos now);
// Returns once the server has been found or started, so that a mistake on the command line needs no
// window. It does not join yet.
bool connection_await_server(Connection *connection, Error *error);
