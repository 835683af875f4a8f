// The server with its clock, sockets and files.
#pragma once

#include "admin/admin_server.h"
#include "daemon/metrics.h"
#include "daemon/setup.h"
#include "server/map_watch.h"
#include "system/log_queue.h"
#include "system/task.h"

typedef struct {
    Arguments given;
    // The settings in force. Its ports are as they were asked for, and `address` as it was got.
    Config config;
    Address address;
    LogQueue *log;
    KeyPair keys;
    Store *store;
    // The first is inside the second.
    Transport *udp;
    Transport *transport;
    Server *server;
    // Each may be NULL.
    AdminServer *admin_server;
    Metrics *metrics;
    MapWatch watch;
    // Reading settings and maps, or NULL. A SIGHUP waits its turn.
    Task *loading;
    bool wants_reload;
    Nanos started;
    TickTimes tick_times;
} Daemon;

// Has the calling thread, and those that it starts, leave signals to daemon_run.
void daemon_hold_signals(void);
// Serves until it is stopped or drained. Takes over the setup's catalog once it has started.
bool daemon_run(const Arguments *given, Setup *setup, LogQueue *log, Error *error);
