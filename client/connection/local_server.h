// Local play: the real server, as a child process. None of these calls waits but the last.
#pragma once

#include "connection/play_request.h"
#include "net/address.h"

#include <sys/types.h>

// Starts as {0}. It runs one server at a time.
typedef struct {
    pid_t process;
    // The read end of its log, the line being read, and the last whole one.
    int log;
    Error line;
    Error last_line;
    bool stopping;
    // The port is 0 until it is listening.
    Address address;
} LocalServer;

// There is no process.
bool local_server_start(LocalServer *server, const PlayRequest *request, Error *error);
// Call it often. Returns false, with the server's last words, once the process has gone.
bool local_server_poll(LocalServer *server, Error *error);
void local_server_stop(LocalServer *server);
// Stops it, and waits while it saves.
void local_server_finish(LocalServer *server);
