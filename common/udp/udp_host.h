// The ENet transport, its guard, its fast channel and the listener share this header, which is
// private to this directory.
#pragma once

#include "net/event_queue.h"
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

enum { SEND_BATCH_MOST_DATAGRAMS = 64 };

typedef struct {
    ENetAddress address;
    size_t size;
} BatchedDatagram;

// These datagrams wait to be sent in one system call.
typedef struct {
    BatchedDatagram *datagrams;
    int count;
    int capacity;
    Bytes bytes;
} SendBatch;

typedef struct {
    Transport transport;
    ENetHost *host;
    UdpPeer *peers;
    ENetEvent next_event;
    ENetPacket *last_received;
    SendBatch batch;
    EventQueue fast_messages;
    // ENet has been given something to send since it last looked through its peers.
    bool enet_has_work;
    // It looks then in any case, for its resends and pings.
    Nanos next_enet_timers;
    // The present pass over the socket began at this time.
    Nanos pass_started;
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

// Both return false for a message that has to go through ENet.
bool udp_fast_channel_send(UdpTransport *udp, int index, Payload payload);
bool udp_fast_channel_receive(UdpTransport *udp, int index, Payload datagram);
void udp_fast_channel_flush(UdpTransport *udp);

// ENet looks through all its peers before and after each read, though most reads bring it nothing.
// So they are hidden from it until a datagram needs them.
static inline void udp_host_hide_peers(UdpTransport *udp) {
    udp->host->peerCount = 0;
}

static inline void udp_host_show_peers(UdpTransport *udp) {
    udp->host->peerCount = (size_t)udp->transport.peer_capacity;
}

// This lets clients connect. It borrows both.
void udp_guard_listen(UdpTransport *udp, const AddressLimits *limits,
                      const ServerStatus *const *status);
// This has every datagram checked before ENet sees it.
void udp_guard_install(UdpTransport *udp);
// This frees the slots of peers that are past their deadline.
void udp_guard_sweep(UdpTransport *udp, Nanos now);
