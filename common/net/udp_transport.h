// The transport on ENet. One thread owns each.
#pragma once

#include "net/address.h"
#include "net/transport.h"
#include "protocol/status.h"

// ENet's own limit.
enum { UDP_MOST_PEERS = 4095 };

// A port of 0 in `address` becomes the one that was picked. Both return NULL on failure.
Transport *udp_transport_listen(Address *address, int peer_capacity, AddressLimits limits,
                                Error *error);
Transport *udp_transport_dial(Address server, Error *error);

// Answers status queries from `status`, which it borrows. NULL stops that.
void udp_transport_publish(Transport *transport, const ServerStatus *status);
