// These give a bot a bad link to its server, over UDP or over a WebSocket.
#pragma once

#include "net/transport.h"
#include "system/clock.h"
#include "udp/address.h"

typedef struct {
    // The lag is for the whole round trip.
    int lag_ms;
    // These two apply in each direction.
    int jitter_ms;
    int loss_percent;
} LinkFaults;

typedef struct BadLink BadLink;

static inline bool link_faults_any(LinkFaults faults) {
    return faults.lag_ms || faults.jitter_ms || faults.loss_percent;
}

// This replaces the server's address with the one to connect to. It returns NULL on failure.
BadLink *bad_link_open(Address *server, LinkFaults faults, uint64_t seed, Error *error);
// Pump it when its socket is readable, when its client has sent, and when its next datagram is due.
int bad_link_socket(const BadLink *link);
Nanos bad_link_next_due(const BadLink *link);
// Both accept NULL. Closing lets through what is still on its way.
void bad_link_pump(BadLink *link, Nanos now);
void bad_link_close(BadLink *link);

// This takes over `inner`. Poll it every few milliseconds.
Transport *slow_stream(Transport *inner, LinkFaults faults, uint64_t seed);
