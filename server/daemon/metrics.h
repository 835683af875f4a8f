// This serves /metrics for Prometheus, and the health checks, over HTTP. The thread that plays
// answers them, so an answer also shows that it is alive.
#pragma once

#include "daemon/backup_schedule.h"
#include "server/server.h"
#include "udp/address.h"

enum { TICK_TIME_BUCKETS = 10 };

// This is how long the server's wakes took, for those in which a tick was played. It starts as {0}.
typedef struct {
    int64_t counts[TICK_TIME_BUCKETS];
    int64_t count;
    Nanos total;
    Nanos longest;
} TickTimes;

void tick_times_add(TickTimes *times, Nanos duration);

// All of these are borrowed.
typedef struct {
    const Server *server;
    Transport *udp;
    const TickTimes *tick_times;
    const BackupSchedule *backups;
    int64_t started_unix;
} Gauges;

typedef struct Metrics Metrics;

Metrics *metrics_open(Address address, Gauges gauges, Error *error);
// This takes NULL too.
void metrics_close(Metrics *metrics);
// The descriptor is readable when there is work.
int metrics_descriptor(const Metrics *metrics);
// This never waits. Also call it about once a second, to drop idle connections.
void metrics_serve(Metrics *metrics);
