#include "load/bad_link.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "net/event_queue.h"
#include "udp/datagram.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A full link drops what comes next, as a router would.
enum { MOST_DELAYED = 1024 };

typedef struct {
    Nanos due;
    bool to_server;
    Bytes data;
} DelayedDatagram;

struct BadLink {
    LinkFaults faults;
    Random random;
    ENetSocket client_side;
    ENetSocket server_side;
    ENetAddress client;
    ENetAddress server;
    DelayedDatagram *queue;
    int count;
    int capacity;
};

BadLink *bad_link_open(Address *server, LinkFaults faults, uint64_t seed, Error *error) {
    BadLink *link = alloc_zeroed(1, sizeof *link);
    *link = (BadLink){.faults = faults,
                      .random = {seed},
                      .client_side = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
                      .server_side = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
                      .server = {server->host, server->port}};
    ENetAddress own = {htonl(INADDR_LOOPBACK), 0};
    if (enet_socket_set_option(link->server_side, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
        enet_socket_set_option(link->client_side, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
        enet_socket_bind(link->client_side, &own) != 0 ||
        enet_socket_get_address(link->client_side, &own) != 0) {
        error_format(error, "cannot open a socket: %s", strerror(errno));
        bad_link_close(link);
        return NULL;
    }
    *server = (Address){own.host, own.port};
    return link;
}

static void delay_datagram(BadLink *link, bool to_server, Nanos now) {
    uint8_t data[DATAGRAM_MOST_BYTES];
    ENetAddress from;
    ENetSocket socket = to_server ? link->client_side : link->server_side;
    int size = 0;
    while ((size = enet_socket_receive(socket, &from, &(ENetBuffer){data, sizeof data}, 1)) > 0) {
        if (to_server) {
            link->client = from;
        }
        if (random_below(&link->random, 100) < link->faults.loss_percent ||
            link->count == MOST_DELAYED) {
            continue;
        }
        int jitter_micros = link->faults.jitter_ms * 1000;
        Nanos jitter =
            (Nanos)(random_below(&link->random, 2 * jitter_micros + 1) - jitter_micros) * 1000;
        link->queue =
            alloc_reserve(link->queue, &link->capacity, link->count + 1, sizeof(DelayedDatagram));
        DelayedDatagram *delayed = &link->queue[link->count++];
        *delayed = (DelayedDatagram){.due = now + link->faults.lag_ms * MILLISECOND / 2 + jitter,
                                     .to_server = to_server};
        bytes_append(&delayed->data, data, (size_t)size);
    }
}

static void deliver_datagram(BadLink *link, Nanos now) {
    int kept = 0;
    for (int i = 0; i < link->count; i++) {
        DelayedDatagram delayed = link->queue[i];
        if (delayed.due > now) {
            link->queue[kept++] = delayed;
            continue;
        }
        enet_socket_send(delayed.to_server ? link->server_side : link->client_side,
                         delayed.to_server ? &link->server : &link->client,
                         &(ENetBuffer){delayed.data.data, delayed.data.size}, 1);
        bytes_free(&delayed.data);
    }
    link->count = kept;
}

int bad_link_socket(const BadLink *link) {
    return link->server_side;
}

Nanos bad_link_next_due(const BadLink *link) {
    Nanos due = INT64_MAX;
    for (int i = 0; i < link->count; i++) {
        if (link->queue[i].due < due) {
            due = link->queue[i].due;
        }
    }
    return due;
}

void bad_link_pump(BadLink *link, Nanos now) {
    if (link) {
        delay_datagram(link, true, now);
        delay_datagram(link, false, now);
        deliver_datagram(link, now);
    }
}

void bad_link_close(BadLink *link) {
    if (link) {
        delay_datagram(link, true, 0);
        deliver_datagram(link, INT64_MAX);
        enet_socket_destroy(link->client_side);
        enet_socket_destroy(link->server_side);
        free(link->queue);
        free(link);
    }
}

// Messages follow each other this closely, so the next one shows a loss, and it is sent again a
// round trip later.
#define TIME_TO_NOTICE_LOSS (60 * MILLISECOND)

// Each event's `arrived` is when it is due.
typedef struct {
    EventQueue queue;
    PeerEvent first;
    bool has_first;
} Lane;

typedef struct {
    Transport transport;
    Transport *inner;
    LinkFaults faults;
    Random random;
    Lane incoming;
    Lane outgoing;
} SlowStream;

static void delay(SlowStream *slow, Lane *lane, PeerEvent event, Nanos now) {
    LinkFaults faults = slow->faults;
    bool lost = random_below(&slow->random, 100) < faults.loss_percent;
    event.arrived =
        now + faults.lag_ms * MILLISECOND / 2 +
        (random_below(&slow->random, 2 * faults.jitter_ms + 1) - faults.jitter_ms) * MILLISECOND +
        (lost ? TIME_TO_NOTICE_LOSS + faults.lag_ms * MILLISECOND : 0);
    event_queue_add(&lane->queue, &event);
}

static bool take_due(Lane *lane, Nanos now, PeerEvent *event) {
    if (!lane->has_first) {
        lane->has_first = event_queue_take(&lane->queue, &lane->first);
    }
    if (!lane->has_first || lane->first.arrived > now) {
        return false;
    }
    lane->has_first = false;
    *event = lane->first;
    event->arrived = 0;
    return true;
}

static void slow_flush(Transport *self) {
    SlowStream *slow = (SlowStream *)self;
    PeerEvent due;
    while (take_due(&slow->outgoing, clock_now(), &due)) {
        slow->inner->send(slow->inner, 0, due.channel, due.payload);
    }
    slow->inner->flush(slow->inner);
}

static bool slow_poll(Transport *self, Nanos now, PeerEvent *event) {
    SlowStream *slow = (SlowStream *)self;
    while (slow->inner->poll(slow->inner, now, event)) {
        delay(slow, &slow->incoming, *event, now);
    }
    return take_due(&slow->incoming, now, event);
}

static void slow_send(Transport *self, int peer, Channel channel, Payload payload) {
    SlowStream *slow = (SlowStream *)self;
    delay(slow, &slow->outgoing,
          (PeerEvent){.type = PEER_MESSAGE, .peer = peer, .channel = channel, .payload = payload},
          clock_now());
}

static void empty(SlowStream *slow) {
    event_queue_clear(&slow->incoming.queue);
    event_queue_clear(&slow->outgoing.queue);
    slow->incoming.has_first = slow->outgoing.has_first = false;
}

static void slow_close(Transport *self, int peer) {
    SlowStream *slow = (SlowStream *)self;
    empty(slow);
    slow->inner->close(slow->inner, peer);
}

static void slow_connect(Transport *self) {
    SlowStream *slow = (SlowStream *)self;
    empty(slow);
    slow->inner->connect(slow->inner);
}

static void slow_destroy(Transport *self) {
    SlowStream *slow = (SlowStream *)self;
    slow->inner->destroy(slow->inner);
    event_queue_free(&slow->incoming.queue);
    event_queue_free(&slow->outgoing.queue);
    free(slow);
}

Transport *slow_stream(Transport *inner, LinkFaults faults, uint64_t seed) {
    SlowStream *slow = alloc_zeroed(1, sizeof *slow);
    *slow = (SlowStream){.transport = {.peer_capacity = 1,
                                       .poll = slow_poll,
                                       .send = slow_send,
                                       .backlog = transport_no_backlog,
                                       .admit = transport_ignore_peer,
                                       .close = slow_close,
                                       .connect = slow_connect,
                                       .flush = slow_flush,
                                       .destroy = slow_destroy},
                         .inner = inner,
                         .faults = faults,
                         .random = {seed}};
    return &slow->transport;
}
