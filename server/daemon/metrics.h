// /metrics for Prometheus, and the health checks, over HTTP. They are served by the thread that
// plays, so an answer also shows that it is alive.
#pragma once

#include "daemon/metrics_page.h"
#include "udp/address.h"

typedef struct Metrics Metrics;

Metrics *metrics_open(Address address, Gauges gauges, Error *error);
// Takes NULL too.
void metrics_close(Metrics *metrics);
// Readable when there is work.
int metrics_descriptor(const Metrics *metrics);
// Never waits. Also call it about once a second, to drop idle connections.
void metrics_serve(Metrics *metrics);
