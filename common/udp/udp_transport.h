// The transport on ENet. One thread owns each.
#pragma once

#include "net/transport.h"
#include "protocol/status.h"
#include "udp/address.h"

// ENet's own limit.
enum { UDP_MOST_PEERS = 4095 };

// A port of 0 in `address` becomes the one that was picked. Both return NULL on failure.
Transport *udp_transport_listen(Address *address, int peer_capacity, AddressLimits limits,
                                Error *error);
Transport *udp_transport_dial(Address server, Error *error);

// Answers status queries from `status`, which it borrows. NULL stops that.
void udp_transport_publish(Transport *transport, const ServerStatus *status);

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
void udp_transport_set_limits(Transport *transport, AddressLimits limits);
// For waiting on. Only the transport reads it.
int udp_transport_socket(const Transport *transport);
