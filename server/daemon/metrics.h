// /metrics for Prometheus, and the health checks, over HTTP. They are served by the thread that
// plays, so an answer also shows that it is alive.
#pragma once

#include "server/server.h"
#include "udp/address.h"

enum { TICK_TIME_BUCKETS = 10 };

// How long the server's wakes took, for those in which a tick was played. Starts as {0}.
typedef struct {
    int64_t counts[TICK_TIME_BUCKETS];
    int64_t count;
    Nanos total;
    Nanos longest;
} TickTimes;

void tick_times_add(TickTimes *times, Nanos duration);

// Borrowed.
typedef struct {
    const Server *server;
    Transport *udp;
    const TickTimes *tick_times;
    const int64_t *last_backup_unix;
    int64_t started_unix;
} Gauges;

typedef struct Metrics Metrics;

Metrics *metrics_open(Address address, Gauges gauges, Error *error);
// Takes NULL too.
void metrics_close(Metrics *metrics);
// Readable when there is work.
int metrics_descriptor(const Metrics *metrics);
// Never waits. Also call it about once a second, to drop idle connections.
void metrics_serve(Metrics *metrics);
