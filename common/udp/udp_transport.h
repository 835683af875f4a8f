// A client's transport on ENet. One thread owns each.
#pragma once

#include "net/transport.h"

#include "udp/address.h"

// ENet's own limit.
enum { UDP_MOST_PEERS = 4095 };

// NULL on failure.
Transport *udp_transport_dial(Address server, Error *error);

Traffic udp_transport_traffic(Transport *transport);

// For waiting on. Only the transport reads it.
int udp_transport_socket(const Transport *transport);
