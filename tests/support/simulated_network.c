#include "support/simulated_network.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

#define SILENCE_UNTIL_LOST (6 * SECOND)

typedef struct {
    Nanos due;
    PeerEventType type;
    Channel channel;
    Bytes data;
} Datagram;

// One direction of a connection.
typedef struct {
    Datagram *datagrams;
    int count;
    int capacity;
    Nanos last_reliable_due;
    size_t backlog;
    bool receiver_open;
} Pipe;

typedef struct {
    const LinkQuality *link;
    uint32_t address;
    Pipe up;
    Pipe down;
} Connection;

struct Network {
    Random random;
    Nanos now;
    // Never reused, so that nothing of an old connection reaches a new one.
    Connection *connections;
    int count;
    int capacity;
};

typedef struct {
    Transport transport;
    Network *network;
    // NULL for the server.
    const LinkQuality *link;
    uint32_t address;
    int connection;
    Bytes last_received;
} Endpoint;

static Connection *connection_of(Endpoint *end, int peer) {
    return &end->network->connections[end->link ? end->connection : peer];
}

static void post(Endpoint *end, int peer, PeerEventType type, Channel channel, Payload payload) {
    Network *network = end->network;
    Connection *connection = connection_of(end, peer);
    Pipe *pipe = end->link ? &connection->up : &connection->down;
    const LinkQuality *link = connection->link;
    Nanos wobble = link->jitter * (random_below(&network->random, 2001) - 1000) / 1000;
    Datagram datagram = {network->now + link->round_trip / 2 + wobble, type, channel};
    while (random_below(&network->random, 100) < link->loss_percent) {
        if (channel == CHANNEL_FAST) {
            return;
        }
        datagram.due += link->round_trip + 50 * MILLISECOND;
        if (datagram.due > network->now + SILENCE_UNTIL_LOST) {
            datagram.type = PEER_LOST;
            break;
        }
    }
    if (channel == CHANNEL_RELIABLE) {
        datagram.due =
            datagram.due > pipe->last_reliable_due ? datagram.due : pipe->last_reliable_due;
        pipe->last_reliable_due = datagram.due;
        pipe->backlog += payload.size;
    }
    bytes_append(&datagram.data, payload.data, payload.size);
    pipe->datagrams =
        alloc_reserve(pipe->datagrams, &pipe->capacity, pipe->count + 1, sizeof datagram);
    int place = pipe->count++;
    for (; place > 0 && pipe->datagrams[place - 1].due > datagram.due; place--) {
        pipe->datagrams[place] = pipe->datagrams[place - 1];
    }
    pipe->datagrams[place] = datagram;
}

static bool receive(Endpoint *end, int peer, PeerEvent *event) {
    Connection *connection = connection_of(end, peer);
    Pipe *pipe = end->link ? &connection->down : &connection->up;
    while (pipe->count > 0 && pipe->datagrams[0].due <= end->network->now) {
        Datagram datagram = pipe->datagrams[0];
        pipe->count--;
        for (int i = 0; i < pipe->count; i++) {
            pipe->datagrams[i] = pipe->datagrams[i + 1];
        }
        pipe->backlog -= datagram.channel == CHANNEL_RELIABLE ? datagram.data.size : 0;
        bytes_free(&end->last_received);
        end->last_received = datagram.data;
        if (datagram.type == PEER_CONNECTED && !end->link) {
            post(end, peer, PEER_CONNECTED, CHANNEL_RELIABLE, (Payload){0});
        }
        if (datagram.type == PEER_CONNECTED || pipe->receiver_open) {
            pipe->receiver_open = datagram.type != PEER_LOST && datagram.type != PEER_LEFT;
            *event = (PeerEvent){.type = datagram.type,
                                 .peer = peer,
                                 .address = host_from_ipv4(connection->address),
                                 .channel = datagram.channel,
                                 .payload = {datagram.data.data, datagram.data.size}};
            return true;
        }
    }
    return false;
}

static bool simulated_poll(Transport *self, Nanos now, PeerEvent *event) {
    Endpoint *end = (Endpoint *)self;
    end->network->now = now;
    for (int peer = 0; peer < (end->link ? end->connection >= 0 : end->network->count); peer++) {
        if (receive(end, peer, event)) {
            return true;
        }
    }
    return false;
}

static void simulated_send(Transport *self, int peer, Channel channel, Payload payload) {
    Endpoint *end = (Endpoint *)self;
    if (!end->link || end->connection >= 0) {
        post(end, peer, PEER_MESSAGE, channel, payload);
    }
}

static size_t simulated_backlog(Transport *self, int peer) {
    Endpoint *end = (Endpoint *)self;
    return end->link ? connection_of(end, peer)->up.backlog
                     : connection_of(end, peer)->down.backlog;
}

// There are always enough slots.
static void simulated_admit(Transport *self, int peer) {
    (void)self;
    (void)peer;
}

static void hang_up(Endpoint *end, int peer, PeerEventType how) {
    if (!end->link) {
        connection_of(end, peer)->up.receiver_open = false;
    } else if (end->connection < 0) {
        return;
    }
    post(end, peer, how, CHANNEL_RELIABLE, (Payload){0});
    end->connection = -1;
}

static void simulated_close(Transport *self, int peer) {
    hang_up((Endpoint *)self, peer, PEER_LOST);
}

static void simulated_connect(Transport *self) {
    Endpoint *end = (Endpoint *)self;
    Network *network = end->network;
    simulated_close(self, 0);
    if (network->count == network->capacity) {
        abort();
    }
    end->connection = network->count++;
    network->connections[end->connection] = (Connection){end->link, end->address};
    post(end, 0, PEER_CONNECTED, CHANNEL_RELIABLE, (Payload){0});
}

// Messages are on their way as soon as they are sent.
static void simulated_flush(Transport *self) {
    (void)self;
}

static void simulated_destroy(Transport *self) {
    Endpoint *end = (Endpoint *)self;
    if (end->link) {
        hang_up(end, 0, PEER_LEFT);
    }
    bytes_free(&end->last_received);
    free(end);
}

Transport *network_add_client(Network *network, const LinkQuality *link, uint32_t address) {
    Endpoint *end = alloc_zeroed(1, sizeof *end);
    *end = (Endpoint){{link ? 1 : network->capacity, simulated_poll, simulated_send,
                       simulated_backlog, simulated_admit, simulated_close, simulated_connect,
                       simulated_flush, simulated_destroy},
                      network,
                      link,
                      address,
                      -1};
    return &end->transport;
}

Transport *network_add_server(Network *network) {
    return network_add_client(network, NULL, 0);
}

Network *network_create(int most_clients, uint64_t seed) {
    Network *network = alloc_zeroed(1, sizeof *network);
    *network = (Network){.random = {seed},
                         .connections = alloc_zeroed((size_t)most_clients, sizeof(Connection)),
                         .capacity = most_clients};
    return network;
}

static void free_pipe(Pipe *pipe) {
    for (int i = 0; i < pipe->count; i++) {
        bytes_free(&pipe->datagrams[i].data);
    }
    free(pipe->datagrams);
}

void network_destroy(Network *network) {
    for (int i = 0; i < network->count; i++) {
        free_pipe(&network->connections[i].up);
        free_pipe(&network->connections[i].down);
    }
    free(network->connections);
    free(network);
}
