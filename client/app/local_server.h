// Solo play: the real server, as a child process on loopback.
#pragma once

#include "net/address.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    // The read end of its log.
    int log;
    Address address;
} LocalServer;

// Returns once it is listening. On failure the error is the server's own.
bool local_server_start(LocalServer *server, const char *map, int bots, Error *error);
// Call now and then, so that its log does not pile up.
void local_server_drain(const LocalServer *server);
void local_server_stop(LocalServer *server);
