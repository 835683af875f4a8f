// This is the server with its clock, sockets and files.
#pragma once

#include "admin/commands.h"
#include "daemon/backup_schedule.h"
#include "daemon/metrics.h"
#include "daemon/setup.h"
#include "server/map_watch.h"
#include "system/log_queue.h"
#include "system/task.h"

typedef struct {
    Arguments given;
    // These are the settings in force. Its ports are as they were asked for, and `address` as it
    // was got.
    Config config;
    Address address;
    LogQueue *log;
    ServerState state;
    // The first two are inside the last. `web` may be NULL.
    Transport *udp;
    Transport *web;
    int web_port;
    Transport *transport;
    Server *server;
    // Each may be NULL.
    AdminServer *admin_server;
    CommandTarget command_target;
    Metrics *metrics;
    MapWatch watch;
    BackupSchedule backups;
    // This task reads settings and maps, and is NULL otherwise. A SIGHUP waits its turn.
    Task *loading;
    bool wants_reload;
    Nanos started;
    TickTimes tick_times;
} Daemon;

// This takes over the catalog once the server has started. The caller closes the daemon either way.
bool daemon_open(Daemon *daemon, MapCatalog *catalog, RequestHandler *commands, Error *error);
// This tells the server where it and its page are. Call it before the server gets the settings.
void daemon_fill_in_addresses(Daemon *daemon);
// This fails if any results could not be saved.
bool daemon_close(Daemon *daemon, Error *error);
