// Local play runs the real server in the game's own process.
#pragma once

#include "connection/play_request.h"
#include "net/transport.h"

#include <stdatomic.h>

// They run one at a time and in order, so that each finds what the last one saved. It starts as
// {0}.
typedef struct {
    int requested;
    atomic_int finished;
} LocalServers;

// `turn` is what `requested` was before the caller added one to it. This waits for that turn and
// reads files. It returns the player's connection, or NULL. Polling the connection runs the server,
// and destroying it stops the server, which then saves in the background. It takes over `guests`,
// which may be NULL.
Transport *local_server_open(LocalServers *servers, int turn, const PlayRequest *request,
                             const Key *player, Transport *guests, Error *error);
// This waits until all of them have saved.
void local_servers_finish(LocalServers *servers);
