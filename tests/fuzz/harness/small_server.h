// This is the real server, with small maps and a database in memory, and a script for its clients.
#pragma once

#include "harness/script.h"
#include "server/server.h"

typedef struct {
    ScriptTransport script;
    ServerState state;
    Server *server;
    Nanos now;
} SmallServer;

// The last of every so many variants has a password, which no script can prove.
enum { VARIANTS_PER_PASSWORD = 61 };

// The variant chooses among its settings. The struct must stay where it is until it is stopped.
void small_server_start(SmallServer *small, Payload script, size_t variant);
// This waits for the database, and plays three ticks.
void small_server_update(SmallServer *small);
void small_server_stop(SmallServer *small);
