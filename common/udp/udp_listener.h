// This is a server's transport. Listening on every address, it answers each client from the one
// that the client called, since a reply from any other is ignored.
#pragma once

#include "protocol/status.h"
#include "udp/udp_transport.h"

// This is how many of the machine's addresses can have clients at once.
enum { UDP_MOST_LOCAL_ADDRESSES = 8, UDP_LISTENER_MOST_PEERS = 16384 };

// A port of 0 in `address` becomes the one that was picked. It returns NULL on failure.
Transport *udp_listener_open(Address *address, int peer_capacity, AddressLimits limits,
                             Error *error);

// This answers status queries from `status`, which it borrows.
void udp_listener_publish(Transport *transport, const ServerStatus *status);
void udp_listener_set_limits(Transport *transport, AddressLimits limits);
Traffic udp_listener_traffic(Transport *transport);
// The descriptor is readable when a datagram is waiting.
int udp_listener_descriptor(const Transport *transport);
