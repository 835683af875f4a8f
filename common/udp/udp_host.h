// The ENet transport, its guard and the listener share this header, which is private to this
// directory.
#pragma once

#include "net/rate_limit.h"
#include "net/transport.h"
#include "protocol/status.h"

#include <enet/enet.h>

typedef struct {
    // The user has been told of the connection, and not of its end.
    bool open;
    // The guard has ended it, and the user has yet to be told.
    bool evicted;
    bool admitted;
    // Unless it is admitted, it loses its slot at this time.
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
    // This is when the present round of polling must end, or 0 between rounds.
    Nanos polling_until;
    bool drained;
    size_t datagrams_this_round;
    int evicted_count;
    // This points to `own_traffic`, or to the listener's.
    Traffic *traffic;
    Traffic own_traffic;
    // This is the host's socket, which it sends from even while it reads another.
    ENetSocket socket;

    // Only a client has this.
    ENetAddress server;

    // Only a server has the rest. The listener owns the first two.
    const AddressLimits *limits;
    const ServerStatus *const *status;
    RateTable connects;
    RateTable queries;
    Nanos queries_paid_until;
    Nanos next_sweep;
} UdpTransport;

// The host is not bound to any address. `traffic` may be NULL. This returns NULL on failure.
UdpTransport *udp_host_create(int peer_capacity, Traffic *traffic);
// The next poll starts with one datagram from this socket.
void udp_host_read_once_from(UdpTransport *udp, ENetSocket socket);

// This lets clients connect. It borrows both.
void udp_guard_listen(UdpTransport *udp, const AddressLimits *limits,
                      const ServerStatus *const *status);
// This has every datagram checked before ENet sees it.
void udp_guard_install(UdpTransport *udp);
// This frees the slots of peers that are past their deadline.
void udp_guard_sweep(UdpTransport *udp, Nanos now);
