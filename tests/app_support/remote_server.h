// The real server on a thread of its own, on loopback, with its files in the test's home.
#pragma once

#include "server/server.h"
#include "udp/address.h"

#include <pthread.h>
#include <stdatomic.h>

// This starts as {0}.
typedef struct {
    ServerState state;
    Transport *transport;
    Server *server;
    Address address;
    pthread_t thread;
    atomic_bool stopping;
} RemoteServer;

// Its peers on UDP come after one in memory, as in a local game that is open to friends.
void remote_server_start(RemoteServer *remote, ServerSettings settings);
void remote_server_stop(RemoteServer *remote);
