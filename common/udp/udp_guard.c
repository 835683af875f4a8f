// ENet trusts its peers with memory and slots. This stands in front of it; docs/security.md lists
// the limits.
#include "base/alloc.h"
#include "udp/datagram.h"
#include "udp/udp_host.h"

#include <linux/filter.h>

enum { MOST_COMMANDS_WAITING = 256, UDP_HEADER_BYTES = 8, SPARE_SLOTS_PER_ADDRESS = 8 };
#define LOGIN_TIME (10 * SECOND)
// ENet looks at its own timeouts only when it resends, which it does ever more rarely.
#define SILENCE_TIME (8 * SECOND)
#define SWEEP_INTERVAL (250 * MILLISECOND)

static const Rate CONNECTS_PER_ADDRESS = {.interval = 250 * MILLISECOND, .burst = 40};
static const Rate DATAGRAMS_PER_PEER = {.interval = 2 * MILLISECOND, .burst = 1000};
static const Rate QUERIES_PER_ADDRESS = {.interval = 200 * MILLISECOND, .burst = 10};
static const Rate QUERIES_IN_ALL = {.interval = MILLISECOND, .burst = 200};

static void evict(UdpTransport *udp, int index) {
    UdpPeer *peer = &udp->peers[index];
    udp_host_show_peers(udp);
    enet_peer_disconnect_now(&udp->host->peers[index], 0);
    if (peer->open) {
        udp->evicted_count++;
        peer->evicted = true;
    }
    peer->open = false;
    peer->admitted = false;
}

void udp_guard_sweep(UdpTransport *udp, Nanos now) {
    if (!udp->limits || now < udp->next_sweep) {
        return;
    }
    udp->next_sweep = now + SWEEP_INTERVAL;
    for (int i = 0; i < udp->transport.peer_capacity; i++) {
        const UdpPeer *peer = &udp->peers[i];
        if (udp->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED &&
            now > (peer->admitted ? peer->last_datagram + SILENCE_TIME : peer->deadline)) {
            evict(udp, i);
        }
    }
}

static bool is_half_open(const ENetPeer *peer) {
    return peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

// A half-open peer may have a forged address, so those go first. After them the oldest goes.
static bool goes_before(const UdpTransport *udp, int a, int b) {
    bool a_half_open = is_half_open(&udp->host->peers[a]);
    if (a_half_open != is_half_open(&udp->host->peers[b])) {
        return a_half_open;
    }
    return udp->peers[a].deadline < udp->peers[b].deadline;
}

// A newcomer always finds a slot, at the cost of someone who has not logged in.
static bool make_room_for_connect(UdpTransport *udp, Nanos now) {
    uint32_t address = udp->host->receivedAddress.host;
    bool limited = address_is_limited(*udp->limits, host_from_ipv4(address));
    if (limited && !rate_allows(CONNECTS_PER_ADDRESS,
                                rate_table_entry(&udp->connects, &address, sizeof address), now)) {
        return false;
    }
    int slot = -1;
    int weakest = -1;
    int from_address = 0;
    for (int i = udp->transport.peer_capacity - 1; i >= 0; i--) {
        const ENetPeer *peer = &udp->host->peers[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            slot = i;
            continue;
        }
        if (peer->address.host == address && !is_half_open(peer)) {
            from_address++;
        }
        if (!udp->peers[i].admitted && (weakest < 0 || goes_before(udp, i, weakest))) {
            weakest = i;
        }
    }
    // The spare ones are so that the server can tell the player about the limit.
    if ((limited && from_address >= udp->limits->players + SPARE_SLOTS_PER_ADDRESS) ||
        (slot < 0 && weakest < 0)) {
        return false;
    }
    if (slot < 0) {
        slot = weakest;
        evict(udp, slot);
    }
    // ENet takes the lowest free slot too.
    udp->peers[slot].deadline = now + LOGIN_TIME;
    udp->peers[slot].datagrams_paid_until = 0;
    return true;
}

// Packets that arrive out of order wait in ENet, which counts only their payloads.
static bool hoards_commands(ENetPeer *peer) {
    size_t waiting = 0;
    for (size_t i = 0; i < peer->channelCount; i++) {
        waiting += enet_list_size(&peer->channels[i].incomingReliableCommands) +
                   enet_list_size(&peer->channels[i].incomingUnreliableCommands);
    }
    return waiting > MOST_COMMANDS_WAITING;
}

static bool peer_may_send(UdpTransport *udp, int index, Nanos now) {
    if (index >= udp->transport.peer_capacity) {
        return false;
    }
    ENetPeer *peer = &udp->host->peers[index];
    if (peer->state == ENET_PEER_STATE_DISCONNECTED ||
        peer->address.host != udp->host->receivedAddress.host ||
        peer->address.port != udp->host->receivedAddress.port) {
        return false;
    }

    udp->peers[index].last_datagram = now;
    // ENet counts only acknowledgements as signs of life, and its pings would be an eighth of all
    // datagrams. It takes 0 for no answer yet.
    if (peer->lastReceiveTime) {
        peer->lastReceiveTime = udp->host->serviceTime;
    }
    return !udp->limits ||
           rate_allows(DATAGRAMS_PER_PEER, &udp->peers[index].datagrams_paid_until, now);
}

static void answer_query(UdpTransport *udp, uint32_t token, Nanos now) {
    ENetAddress *asker = &udp->host->receivedAddress;
    if (!udp->status || !*udp->status) {
        return;
    }
    if (address_is_limited(*udp->limits, host_from_ipv4(asker->host)) &&
        !rate_allows(QUERIES_PER_ADDRESS,
                     rate_table_entry(&udp->queries, &asker->host, sizeof asker->host), now)) {
        return;
    }
    if (!rate_allows(QUERIES_IN_ALL, &udp->queries_paid_until, now)) {
        return;
    }
    Bytes answer = {0};
    status_encode_answer(token, *udp->status, &answer);
    enet_socket_send(udp->host->socket, asker, &(ENetBuffer){answer.data, answer.size}, 1);
    bytes_free(&answer);
}

typedef enum { VERDICT_REFUSED, VERDICT_TAKEN, VERDICT_FOR_ENET } Verdict;

static Verdict take_from_peer(UdpTransport *udp, int index, Payload datagram, Nanos now) {
    if (!peer_may_send(udp, index, now)) {
        return VERDICT_REFUSED;
    }
    if (udp_fast_channel_receive(udp, index, datagram)) {
        return VERDICT_TAKEN;
    }
    if (hoards_commands(&udp->host->peers[index])) {
        evict(udp, index);
        return VERDICT_REFUSED;
    }
    return VERDICT_FOR_ENET;
}

static Verdict take_datagram(UdpTransport *udp, Payload datagram, Nanos now) {
    uint32_t token = 0;
    if (status_decode_query(datagram, &token)) {
        answer_query(udp, token, now);
        return VERDICT_TAKEN;
    }
    int peer = 0;
    DatagramKind kind = datagram_classify(datagram, &peer);
    if (kind == DATAGRAM_FOR_PEER) {
        return take_from_peer(udp, peer, datagram, now);
    }
    if (kind == DATAGRAM_CONNECT && udp->limits && make_room_for_connect(udp, now)) {
        return VERDICT_FOR_ENET;
    }
    return VERDICT_REFUSED;
}

// This returns 1 to keep the datagram from ENet.
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    UdpTransport *udp = host->compressor.context;
    host->socket = udp->socket;
    Verdict verdict = take_datagram(udp, (Payload){host->receivedData, host->receivedDataLength},
                                    udp->pass_started);
    if (verdict == VERDICT_FOR_ENET) {
        udp_host_show_peers(udp);
        return 0;
    }
    if (verdict == VERDICT_REFUSED) {
        udp->traffic->datagrams_refused++;
    }
    return 1;
}

void udp_guard_install(UdpTransport *udp) {
    // A host has no field for its user's data. With no compressor, this one is never read.
    udp->host->compressor.context = udp;
    udp->host->intercept = intercept;
    // ENet takes an empty datagram for an empty socket, and ends its pass at one that is too large
    // for its buffer. So the kernel drops both kinds.
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER_BYTES, 0, 1),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER_BYTES + DATAGRAM_MOST_BYTES, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, 0),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),
    };
    struct sock_fprog filter = {COUNT_OF(code), code};
    setsockopt(udp->host->socket, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
}

void udp_guard_listen(UdpTransport *udp, const AddressLimits *limits,
                      const ServerStatus *const *status) {
    udp->limits = limits;
    udp->status = status;
    rate_table_init(&udp->connects);
    rate_table_init(&udp->queries);
}
