#include "udp/udp_transport.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/translate.h"
#include "udp/datagram.h"
#include "udp/udp_host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    PACKET_MOST_BYTES = MESSAGE_MOST_BYTES + 64,
    WAITING_MOST_BYTES = 128 << 10,

    // ENet reads this many datagrams in one pass, and gives up a pass on any socket error.
    DATAGRAMS_PER_PASS = 256,
    // A round is a flood if it has this many datagrams beyond what the peers account for.
    FLOOD_DATAGRAMS = 64,
    // This is the data of ENet's disconnect. A timeout gives 0.
    LEAVING_ON_PURPOSE = 1,
    // A ping follows this much silence.
    PING_INTERVAL_MS = 2000,
    SILENCE_LEAST_MS = 4000,
    SILENCE_MOST_MS = 8000,
    CLOCK_DRIFT_MOST_MS = 1000,
};

#define MOST_POLLING (8 * MILLISECOND)
#define CLOSING_TIME (2 * SECOND)
#define ENET_TIMERS_INTERVAL (50 * MILLISECOND)

// ENet reads the wall clock, and a step in that would drop every peer.
static void follow_monotonic_clock(void) {
    enet_uint32 monotonic = (enet_uint32)(clock_now() / MILLISECOND);
    if (enet_time_get() - monotonic + CLOCK_DRIFT_MOST_MS > 2 * CLOCK_DRIFT_MOST_MS) {
        enet_time_set(monotonic);
    }
}

static int service(UdpTransport *udp, ENetEvent *raw, Nanos now) {
    ENetHost *host = udp->host;
    udp_fast_channel_flush(udp);
    follow_monotonic_clock();
    // No bandwidth is limited here, yet ENet would tell every peer so whenever one came or went.
    host->recalculateBandwidthLimits = false;
    if (udp->enet_has_work || now >= udp->next_enet_timers) {
        udp->next_enet_timers = now + ENET_TIMERS_INTERVAL;
    } else {
        udp_host_hide_peers(udp);
    }
    udp->pass_started = now;
    int result = enet_host_service(host, raw, 0);
    // A pass that ends early may not have sent its acknowledgements.
    udp->enet_has_work = result != 0;
    udp_host_show_peers(udp);
    host->socket = udp->socket;
    return result;
}

// This reads the socket until it is empty, or until a flood has had its share of the tick.
static bool read_more(UdpTransport *udp, ENetEvent *raw) {
    Nanos now = clock_now();
    if (!udp->polling_until) {
        udp->polling_until = now + MOST_POLLING;
        udp->datagrams_this_round = 0;
        udp_guard_sweep(udp, now);
    } else if (udp->drained || now > udp->polling_until) {
        udp->polling_until = 0;
        udp->transport.flooded = !udp->drained || udp->datagrams_this_round >
                                                      FLOOD_DATAGRAMS + udp->host->connectedPeers;
        return false;
    }
    udp->host->totalReceivedPackets = 0;
    // Without an event to fill, ENet would drop a message that comes hard behind a connection's
    // last step. With one, it ends the pass early for anything but a message.
    int result = service(udp, raw, now);
    udp->datagrams_this_round += udp->host->totalReceivedPackets;
    udp->traffic->datagrams_in += udp->host->totalReceivedPackets;
    udp->drained = (result == 0 || raw->type == ENET_EVENT_TYPE_RECEIVE) &&
                   udp->host->totalReceivedPackets < DATAGRAMS_PER_PASS;
    return true;
}

static bool report_eviction(UdpTransport *udp, PeerEvent *event) {
    for (int i = 0; udp->evicted_count > 0; i++) {
        if (udp->peers[i].evicted) {
            udp->peers[i].evicted = false;
            udp->evicted_count--;
            *event = (PeerEvent){.type = PEER_LOST, .peer = i};
            return true;
        }
    }
    return false;
}

static bool accept_peer(ENetPeer *peer) {
    if (peer->channelCount < CHANNEL_COUNT || peer->mtu < PACKET_MOST_BYTES + 32) {
        enet_peer_disconnect_now(peer, 0);
        return false;
    }
    // With deceleration, ENet drops unreliable packets whenever the round trip grows.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_ping_interval(peer, PING_INTERVAL_MS);
    enet_peer_timeout(peer, 0, SILENCE_LEAST_MS, SILENCE_MOST_MS);
    return true;
}

static void release_last_received(UdpTransport *udp) {
    enet_packet_destroy(udp->last_received);
    udp->last_received = NULL;
}

// This returns whether the user should hear of it.
static bool translate(UdpTransport *udp, const ENetEvent *raw, PeerEvent *event) {
    *event = (PeerEvent){.peer = (int)(raw->peer - udp->host->peers)};
    UdpPeer *peer = &udp->peers[event->peer];
    bool was_open = peer->open;
    if (raw->type == ENET_EVENT_TYPE_CONNECT) {
        event->type = PEER_CONNECTED;
        event->address = host_from_ipv4(raw->peer->address.host);
        peer->open = accept_peer(raw->peer);
        return peer->open;
    }
    if (raw->type == ENET_EVENT_TYPE_RECEIVE) {
        udp->last_received = raw->packet;
        event->type = PEER_MESSAGE;
        event->channel = (Channel)raw->channelID;
        event->payload = (Payload){raw->packet->data, raw->packet->dataLength};
        return was_open;
    }
    event->type = raw->data == LEAVING_ON_PURPOSE ? PEER_LEFT : PEER_LOST;
    peer->open = false;
    peer->admitted = false;
    return was_open;
}

static bool udp_poll(Transport *self, Nanos now, PeerEvent *event) {
    (void)now;
    UdpTransport *udp = (UdpTransport *)self;
    for (;;) {
        release_last_received(udp);
        // An eviction comes before whoever has the slot next, so an event may have to wait for it.
        if (report_eviction(udp, event)) {
            return true;
        }
        // These came before anything that ENet still holds from the same peers.
        while (event_queue_take(&udp->fast_messages, event)) {
            if (udp->peers[event->peer].open) {
                return true;
            }
        }
        ENetEvent raw = udp->next_event;
        udp->next_event = (ENetEvent){0};
        if (raw.type != ENET_EVENT_TYPE_NONE) {
            if (translate(udp, &raw, event)) {
                return true;
            }
        } else if (enet_host_check_events(udp->host, &udp->next_event) <= 0 &&
                   !read_more(udp, &udp->next_event)) {
            return false;
        }
    }
}

static void ENET_CALLBACK count_delivered(ENetPacket *packet) {
    ((UdpPeer *)packet->userData)->backlog -= packet->dataLength;
}

static void udp_send(Transport *self, int peer, Channel channel, Payload payload) {
    UdpTransport *udp = (UdpTransport *)self;
    bool reliable = channel == CHANNEL_RELIABLE;
    if (!reliable && udp_fast_channel_send(udp, peer, payload)) {
        return;
    }
    udp->enet_has_work = true;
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

static void udp_admit(Transport *self, int peer) {
    ((UdpTransport *)self)->peers[peer].admitted = true;
}

static void udp_close(Transport *self, int peer) {
    UdpTransport *udp = (UdpTransport *)self;
    udp->peers[peer].open = false;
    udp->peers[peer].admitted = false;
    udp->peers[peer].deadline = clock_now() + CLOSING_TIME;
    enet_peer_disconnect_later(&udp->host->peers[peer], 0);
    udp->enet_has_work = true;
}

static void udp_connect(Transport *self) {
    UdpTransport *udp = (UdpTransport *)self;
    follow_monotonic_clock();
    enet_peer_disconnect_now(&udp->host->peers[0], 0);
    udp->peers[0].open = false;
    enet_host_connect(udp->host, &udp->server, CHANNEL_COUNT, 0);
    udp->enet_has_work = true;
}

// ENet's own counts are only 32 bits wide.
static void collect_traffic(UdpTransport *udp) {
    ENetHost *host = udp->host;
    udp->traffic->bytes_in += host->totalReceivedData;
    udp->traffic->bytes_out += host->totalSentData;
    udp->traffic->datagrams_out += host->totalSentPackets;
    host->totalReceivedData = host->totalSentData = host->totalSentPackets = 0;
}

static void udp_flush(Transport *self) {
    UdpTransport *udp = (UdpTransport *)self;
    udp_fast_channel_flush(udp);
    if (udp->enet_has_work) {
        udp->enet_has_work = false;
        follow_monotonic_clock();
        enet_host_flush(udp->host);
    }
    collect_traffic(udp);
}

static void udp_destroy(Transport *self) {
    UdpTransport *udp = (UdpTransport *)self;
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        enet_peer_disconnect_now(&udp->host->peers[i], LEAVING_ON_PURPOSE);
    }
    release_last_received(udp);
    event_queue_free(&udp->fast_messages);
    bytes_free(&udp->batch.bytes);
    free(udp->batch.datagrams);
    rate_table_free(&udp->connects);
    rate_table_free(&udp->queries);
    enet_host_destroy(udp->host);
    free(udp->peers);
    free(udp);
}

UdpTransport *udp_host_create(int peer_capacity, Traffic *traffic) {
    ENetHost *host = enet_host_create(NULL, (size_t)peer_capacity, CHANNEL_COUNT, 0, 0);
    if (!host) {
        return NULL;
    }
    // Whatever fits in a datagram is passed on, so that an overlong message is seen and refused.
    host->maximumPacketSize = DATAGRAM_MOST_BYTES;
    host->maximumWaitingData = WAITING_MOST_BYTES;
    UdpTransport *udp = alloc_zeroed(1, sizeof *udp);
    udp->transport = (Transport){.peer_capacity = peer_capacity,
                                 .poll = udp_poll,
                                 .send = udp_send,
                                 .backlog = udp_backlog,
                                 .admit = udp_admit,
                                 .close = udp_close,
                                 .connect = udp_connect,
                                 .flush = udp_flush,
                                 .destroy = udp_destroy};
    udp->host = host;
    udp->socket = host->socket;
    udp->traffic = traffic ? traffic : &udp->own_traffic;
    udp->peers = alloc_zeroed((size_t)peer_capacity, sizeof *udp->peers);
    udp->batch.capacity = min_int(peer_capacity, SEND_BATCH_MOST_DATAGRAMS);
    udp->batch.datagrams = alloc_zeroed((size_t)udp->batch.capacity, sizeof(BatchedDatagram));
    udp_guard_install(udp);
    return udp;
}

void udp_host_read_once_from(UdpTransport *udp, ENetSocket socket) {
    // Without a flush, what is waiting would be sent from the other socket.
    udp->enet_has_work = true;
    udp_flush(&udp->transport);
    udp->host->socket = socket;
}

Transport *udp_transport_dial(Address server, Error *error) {
    UdpTransport *udp = udp_host_create(1, NULL);
    if (!udp) {
        error_format(error, _("cannot open a socket: %s"), strerror(errno));
        return NULL;
    }
    udp->server = (ENetAddress){server.host, server.port};
    return &udp->transport;
}

Traffic udp_transport_traffic(Transport *transport) {
    collect_traffic((UdpTransport *)transport);
    return *((UdpTransport *)transport)->traffic;
}

int udp_transport_socket(const Transport *transport) {
    return ((const UdpTransport *)transport)->host->socket;
}
