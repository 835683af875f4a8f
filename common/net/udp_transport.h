// The transport on ENet. One thread owns each.
#pragma once

#include "net/address.h"
#include "net/transport.h"

// ENet's own limit.
enum { UDP_MOST_PEERS = 4095 };

// A port of 0 in `address` becomes the one that was picked. Both return NULL on failure.
Transport *udp_transport_listen(Address *address, int peer_capacity, Error *error);
Transport *udp_transport_dial(Address server, Error *error);
