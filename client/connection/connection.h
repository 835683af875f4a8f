// Getting to a server without waiting: looking it up or starting it, and then a session.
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
    // The key that the server showed, if that is why it was refused.
    atomic_bool key_refused;
    Key server_key;
    // NULL until the server has been found or started.
    Session *session;
    // Empty until it has failed or ended.
    Error ending;
    // To a local server, for the guests that the hello announced. Each is NULL once it is taken.
    Transport *guest_ends[MOST_GUESTS];
} Connection;

// The connection fills in the hello and the map cache of the options.
Connection *connection_begin(const PlayRequest *request, const KeyPair *keys,
                             LocalServers *local_servers, SessionOptions options);
// For a guest, to the server that `first` leads to. The keys are those of `first`.
Connection *connection_begin_guest(const PlayRequest *request, Connection *first,
                                   SessionOptions options);
// Takes NULL too.
void connection_end(Connection *connection);

// Call it as often as session_update.
void connection_update(Connection *connection, Nanos now);
// Returns once the server has been found or started, so that a mistake on the command line needs no
// window. It does not join yet.
bool connection_await_server(Connection *connection, Error *error);
