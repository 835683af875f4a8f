#include "net/fallback_transport.h"

#include "base/alloc.h"

#include <stdlib.h>

// This is time for the first to lose two datagrams and still win.
#define HEAD_START (1800 * MILLISECOND)

typedef struct {
    Transport transport;
    // The first is the one in use, or to be tried first.
    Transport *ways[2];
    bool is_connecting;
    bool tries_both;
    // This is 0 until the first poll of a try.
    Nanos started;
} Fallback;

static int ways_in_use(const Fallback *fallback) {
    return fallback->tries_both ? 2 : 1;
}

static void choose(Fallback *fallback, int way) {
    Transport *chosen = fallback->ways[way];
    Transport *other = fallback->ways[!way];
    if (fallback->tries_both) {
        other->close(other, 0);
    }
    *fallback = (Fallback){.transport = fallback->transport, .ways = {chosen, other}};
}

// A way that fails says nothing while the other may still work. The session has a timeout.
static bool fallback_poll(Transport *self, Nanos now, PeerEvent *event) {
    Fallback *fallback = (Fallback *)self;
    if (!fallback->is_connecting) {
        return fallback->ways[0]->poll(fallback->ways[0], now, event);
    }
    if (!fallback->started) {
        fallback->started = now;
    }
    if (!fallback->tries_both && now - fallback->started > HEAD_START) {
        fallback->tries_both = true;
        fallback->ways[1]->connect(fallback->ways[1]);
    }
    for (int way = 0; way < ways_in_use(fallback); way++) {
        if (fallback->ways[way]->poll(fallback->ways[way], now, event) &&
            event->type == PEER_CONNECTED) {
            choose(fallback, way);
            return true;
        }
    }
    return false;
}

static void fallback_send(Transport *self, int peer, Channel channel, Payload payload) {
    Transport *way = ((Fallback *)self)->ways[0];
    way->send(way, peer, channel, payload);
}

static void fallback_close(Transport *self, int peer) {
    Fallback *fallback = (Fallback *)self;
    choose(fallback, 0);
    fallback->ways[0]->close(fallback->ways[0], peer);
}

static void fallback_connect(Transport *self) {
    Fallback *fallback = (Fallback *)self;
    choose(fallback, 0);
    fallback->is_connecting = true;
    fallback->ways[0]->connect(fallback->ways[0]);
}

static void fallback_flush(Transport *self) {
    const Fallback *fallback = (Fallback *)self;
    for (int way = 0; way < ways_in_use(fallback); way++) {
        fallback->ways[way]->flush(fallback->ways[way]);
    }
}

static void fallback_destroy(Transport *self) {
    const Fallback *fallback = (Fallback *)self;
    fallback->ways[0]->destroy(fallback->ways[0]);
    fallback->ways[1]->destroy(fallback->ways[1]);
    free(self);
}

Transport *fallback_transport(Transport *first, Transport *second) {
    Fallback *fallback = alloc_zeroed(1, sizeof *fallback);
    *fallback = (Fallback){.transport = {.peer_capacity = 1,
                                         .poll = fallback_poll,
                                         .send = fallback_send,
                                         .backlog = transport_no_backlog,
                                         .admit = transport_ignore_peer,
                                         .close = fallback_close,
                                         .connect = fallback_connect,
                                         .flush = fallback_flush,
                                         .destroy = fallback_destroy},
                           .ways = {first, second}};
    return &fallback->transport;
}
