#include "net/udp_transport.h"

#include "base/alloc.h"
#include "system/log.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    PACKET_MOST_BYTES = MESSAGE_MOST_BYTES + 64,
    WAITING_MOST_BYTES = 128 << 10,
    // ENet's default lost over half the inputs of 4,000 players.
    RECEIVE_BUFFER_BYTES = 4 << 20,
    // ENet reads this many datagrams in one pass, and gives up a pass on any socket error.
    DATAGRAMS_PER_PASS = 256,
    MOST_PASSES = 64,
    SILENCE_LEAST_MS = 4000,
    SILENCE_MOST_MS = 8000,
    CLOCK_DRIFT_MOST_MS = 1000,
};

typedef struct {
    // The user has been told of the connection, and not of its end.
    bool open;
    size_t backlog;
} UdpPeer;

typedef struct {
    Transport transport;
    ENetHost *host;
    ENetAddress server;
    UdpPeer *peers;
    ENetPacket *last_received;
    int passes;
    bool drained;
} UdpTransport;

// ENet reads the wall clock, and a step in that would drop every peer.
static void follow_monotonic_clock(void) {
    enet_uint32 monotonic = (enet_uint32)(clock_now() / MILLISECOND);
    if (enet_time_get() - monotonic + CLOCK_DRIFT_MOST_MS > 2 * CLOCK_DRIFT_MOST_MS) {
        enet_time_set(monotonic);
    }
}

static bool next_enet_event(UdpTransport *udp, ENetEvent *event) {
    while (enet_host_check_events(udp->host, event) <= 0) {
        if (udp->drained || udp->passes == MOST_PASSES) {
            udp->drained = false;
            udp->passes = 0;
            return false;
        }
        follow_monotonic_clock();
        udp->passes++;
        udp->host->totalReceivedPackets = 0;
        udp->drained = enet_host_service(udp->host, NULL, 0) >= 0 &&
                       udp->host->totalReceivedPackets < DATAGRAMS_PER_PASS;
    }
    return true;
}

static bool accept_peer(ENetPeer *peer) {
    if (peer->channelCount < CHANNEL_COUNT || peer->mtu < PACKET_MOST_BYTES + 32) {
        enet_peer_disconnect_now(peer, 0);
        return false;
    }
    // With deceleration, ENet drops unreliable packets whenever the round trip grows.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(peer, 0, SILENCE_LEAST_MS, SILENCE_MOST_MS);
    return true;
}

static void release_last_received(UdpTransport *udp) {
    enet_packet_destroy(udp->last_received);
    udp->last_received = NULL;
}

static bool udp_poll(Transport *self, Nanos now, PeerEvent *event) {
    (void)now;
    UdpTransport *udp = (UdpTransport *)self;
    for (ENetEvent raw; release_last_received(udp), next_enet_event(udp, &raw);) {
        *event = (PeerEvent){.peer = (int)(raw.peer - udp->host->peers)};
        UdpPeer *peer = &udp->peers[event->peer];
        udp->last_received = raw.packet;
        if (raw.type == ENET_EVENT_TYPE_CONNECT && accept_peer(raw.peer)) {
            peer->open = true;
            event->type = PEER_CONNECTED;
            event->address = raw.peer->address.host;
            return true;
        }
        if (raw.type == ENET_EVENT_TYPE_RECEIVE && peer->open) {
            event->type = PEER_MESSAGE;
            event->channel = (Channel)raw.channelID;
            event->payload = (Payload){raw.packet->data, raw.packet->dataLength};
            return true;
        }
        if (raw.type == ENET_EVENT_TYPE_DISCONNECT && peer->open) {
            peer->open = false;
            event->type = PEER_LOST;
            return true;
        }
    }
    return false;
}

static void ENET_CALLBACK count_delivered(ENetPacket *packet) {
    ((UdpPeer *)packet->userData)->backlog -= packet->dataLength;
}

static void udp_send(Transport *self, int peer, Channel channel, Payload payload) {
    UdpTransport *udp = (UdpTransport *)self;
    bool reliable = channel == CHANNEL_RELIABLE;
    ENetPacket *packet =
        enet_packet_create(payload.data, payload.size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (reliable) {
        packet->userData = &udp->peers[peer];
        packet->freeCallback = count_delivered;
        udp->peers[peer].backlog += payload.size;
    }
    if (enet_peer_send(&udp->host->peers[peer], (enet_uint8)channel, packet) < 0) {
        enet_packet_destroy(packet);
    }
}

static size_t udp_backlog(Transport *self, int peer) {
    return ((UdpTransport *)self)->peers[peer].backlog;
}

static void udp_close(Transport *self, int peer) {
    UdpTransport *udp = (UdpTransport *)self;
    udp->peers[peer].open = false;
    enet_peer_disconnect_later(&udp->host->peers[peer], 0);
}

static void udp_connect(Transport *self) {
    UdpTransport *udp = (UdpTransport *)self;
    follow_monotonic_clock();
    enet_peer_disconnect_now(&udp->host->peers[0], 0);
    udp->peers[0].open = false;
    enet_host_connect(udp->host, &udp->server, CHANNEL_COUNT, 0);
}

static void udp_flush(Transport *self) {
    follow_monotonic_clock();
    enet_host_flush(((UdpTransport *)self)->host);
}

static void udp_destroy(Transport *self) {
    UdpTransport *udp = (UdpTransport *)self;
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        enet_peer_disconnect_now(&udp->host->peers[i], 0);
    }
    release_last_received(udp);
    enet_host_destroy(udp->host);
    free(udp->peers);
    free(udp);
}

static UdpTransport *create(const ENetAddress *address, int peer_capacity) {
    ENetHost *host = enet_host_create(address, (size_t)peer_capacity, CHANNEL_COUNT, 0, 0);
    if (!host) {
        return NULL;
    }
    host->maximumPacketSize = PACKET_MOST_BYTES;
    host->maximumWaitingData = WAITING_MOST_BYTES;
    UdpTransport *udp = alloc_zeroed(1, sizeof *udp);
    udp->transport = (Transport){peer_capacity, udp_poll,    udp_send,  udp_backlog,
                                 udp_close,     udp_connect, udp_flush, udp_destroy};
    udp->host = host;
    udp->peers = alloc_zeroed((size_t)peer_capacity, sizeof *udp->peers);
    return udp;
}

static void enlarge_receive_buffer(ENetSocket socket, int peer_capacity) {
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER_BYTES);
    int granted = 0;
    socklen_t size = sizeof granted;
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &granted, &size);
    // The kernel charges about a kilobyte for each small datagram.
    if (granted < peer_capacity * 1024) {
        log_line("warning: net.core.rmem_max is below %d, so a full server will lose inputs",
                 RECEIVE_BUFFER_BYTES);
    }
}

Transport *udp_transport_listen(Address *address, int peer_capacity, Error *error) {
    UdpTransport *udp = create(&(ENetAddress){address->host, address->port}, peer_capacity);
    if (!udp) {
        error_format(error, "cannot listen on %s: %s", address_text(*address).text,
                     strerror(errno));
        return NULL;
    }
    enlarge_receive_buffer(udp->host->socket, peer_capacity);
    address->port = udp->host->address.port;
    return &udp->transport;
}

Transport *udp_transport_dial(Address server, Error *error) {
    UdpTransport *udp = create(NULL, 1);
    if (!udp) {
        error_format(error, "cannot open a socket: %s", strerror(errno));
        return NULL;
    }
    udp->server = (ENetAddress){server.host, server.port};
    return &udp->transport;
}
