#include "net/memory_transport.h"

#include "base/alloc.h"
#include "net/event_queue.h"

#include <stdlib.h>

typedef struct MemoryEnd MemoryEnd;
struct MemoryEnd {
    Transport transport;
    MemoryEnd *other;
    Key key;
    bool open;
    EventQueue incoming;
};

static bool memory_poll(Transport *self, Nanos now, PeerEvent *event) {
    (void)now;
    return event_queue_take(&((MemoryEnd *)self)->incoming, event);
}

static void memory_send(Transport *self, int peer, Channel channel, Payload payload) {
    MemoryEnd *end = (MemoryEnd *)self;
    if (end->open) {
        event_queue_add(&end->other->incoming,
                        &(PeerEvent){PEER_MESSAGE, peer, .channel = channel, .payload = payload});
    }
}

static void end_connection(MemoryEnd *end, PeerEventType how) {
    if (end->open) {
        end->open = end->other->open = false;
        event_queue_add(&end->other->incoming, &(PeerEvent){how});
    }
    event_queue_clear(&end->incoming);
}

static void memory_close(Transport *self, int peer) {
    (void)peer;
    end_connection((MemoryEnd *)self, PEER_LEFT);
}

static void memory_connect(Transport *self) {
    MemoryEnd *end = (MemoryEnd *)self;
    end_connection(end, PEER_LOST);
    end->open = end->other->open = true;
    PeerEvent connected = {PEER_CONNECTED, 0, host_loopback(), end->key};
    event_queue_add(&end->incoming, &connected);
    event_queue_add(&end->other->incoming, &connected);
}

static void memory_destroy(Transport *self) {
    memory_close(self, 0);
    event_queue_free(&((MemoryEnd *)self)->incoming);
    free(self);
}

void memory_transport_pair(const Key *client_key, Transport **server, Transport **client) {
    MemoryEnd *ends[] = {alloc_zeroed(1, sizeof(MemoryEnd)), alloc_zeroed(1, sizeof(MemoryEnd))};
    for (int i = 0; i < 2; i++) {
        *ends[i] =
            (MemoryEnd){{1, memory_poll, memory_send, transport_no_backlog, transport_ignore_peer,
                         memory_close, memory_connect, transport_do_nothing, memory_destroy},
                        ends[!i],
                        *client_key};
    }
    *server = &ends[0]->transport;
    *client = &ends[1]->transport;
}
