// A network in memory, with seeded delay and loss, on a clock that the test moves.
#pragma once

#include "net/transport.h"

typedef struct {
    Nanos round_trip;
    // Each message's delay is off by up to this much, either way.
    Nanos jitter;
    int loss_percent;
} LinkQuality;

typedef struct Network Network;

Network *network_create(int most_clients, uint64_t seed);
// After its transports.
void network_destroy(Network *network);

Transport *network_add_server(Network *network);
// The link can be changed later through the pointer, which must outlive the transport.
Transport *network_add_client(Network *network, const LinkQuality *link, uint32_t address);
