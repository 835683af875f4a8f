// This is a client's transport on ENet. One thread owns each.
#pragma once

#include "net/transport.h"

#include "udp/address.h"

// This is ENet's own limit.
enum { UDP_MOST_PEERS = 4095 };

// This returns NULL on failure.
Transport *udp_transport_dial(Address server, Error *error);

Traffic udp_transport_traffic(Transport *transport);

// The caller may wait on this socket. Only the transport reads it.
int udp_transport_socket(const Transport *transport);
