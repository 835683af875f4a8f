// What /metrics says.
#pragma once

#include "server/server.h"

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

void metrics_page_print(Bytes *page, const Gauges *gauges);
