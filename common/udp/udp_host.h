// What the ENet transport and its guard share. Private to this directory.
#pragma once

#include "net/rate_limit.h"
#include "udp/udp_transport.h"

#include <enet/enet.h>

typedef struct {
    // The user has been told of the connection, and not of its end.
    bool open;
    // The guard has ended it, and the user has yet to be told.
    bool evicted;
    bool admitted;
    // Unless it is admitted: when it loses its slot.
    Nanos deadline;
    Nanos last_datagram;
    Nanos datagrams_paid_until;
    size_t backlog;
} UdpPeer;

typedef struct {
    Transport transport;
    ENetHost *host;
    UdpPeer *peers;
    ENetEvent next_event;
    ENetPacket *last_received;
    // When the present round of polling must end, or 0 between rounds.
    Nanos polling_until;
    bool drained;
    size_t datagrams_this_round;
    int evicted_count;
    Traffic traffic;

    // A client's.
    ENetAddress server;

    // A server's.
    bool listening;
    AddressLimits limits;
    const ServerStatus *status;
    RateTable connects;
    RateTable queries;
    Nanos queries_paid_until;
    Nanos next_sweep;
} UdpTransport;

// Has every datagram checked before ENet sees it.
void udp_guard_install(UdpTransport *udp);
// Frees the slots of peers that are past their deadline.
void udp_guard_sweep(UdpTransport *udp, Nanos now);
