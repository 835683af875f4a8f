// A client's transport on ENet. One thread owns each.
#pragma once

#include "net/transport.h"

#include "udp/address.h"

// ENet's own limit.
enum { UDP_MOST_PEERS = 4095 };

// NULL on failure.
Transport *udp_transport_dial(Address server, Error *error);

// UDP payloads since the transport was made.
typedef struct {
    int64_t bytes_in;
    int64_t bytes_out;
    int64_t datagrams_in;
    int64_t datagrams_out;
    // Malformed, from no known peer, or over a limit.
    int64_t datagrams_refused;
} Traffic;

Traffic udp_transport_traffic(Transport *transport);

// For waiting on. Only the transport reads it.
int udp_transport_socket(const Transport *transport);
