#include "net/memory_transport.h"

#include "base/alloc.h"
#include "net/event_queue.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct MemoryPair MemoryPair;

typedef struct {
    Transport transport;
    MemoryPair *pair;
    EventQueue incoming;
} MemoryEnd;

// The lock guards all of it. It is freed with the second of its ends.
struct MemoryPair {
    pthread_mutex_t lock;
    MemoryEnd ends[2];
    int destroyed;
    Key key;
    bool open;
};

static MemoryEnd *lock_end(Transport *self) {
    pthread_mutex_lock(&((MemoryEnd *)self)->pair->lock);
    return (MemoryEnd *)self;
}

static EventQueue *other_queue(const MemoryEnd *end) {
    MemoryEnd *ends = end->pair->ends;
    return end == &ends[0] ? &ends[1].incoming : &ends[0].incoming;
}

static bool memory_poll(Transport *self, Nanos now, PeerEvent *event) {
    (void)now;
    MemoryEnd *end = lock_end(self);
    bool any = event_queue_take(&end->incoming, event);
    pthread_mutex_unlock(&end->pair->lock);
    return any;
}

static void memory_send(Transport *self, int peer, Channel channel, Payload payload) {
    MemoryEnd *end = lock_end(self);
    if (end->pair->open) {
        event_queue_add(other_queue(end), &(PeerEvent){.type = PEER_MESSAGE,
                                                       .peer = peer,
                                                       .channel = channel,
                                                       .payload = payload});
    }
    pthread_mutex_unlock(&end->pair->lock);
}

static void end_connection(MemoryEnd *end, PeerEventType how) {
    if (end->pair->open) {
        end->pair->open = false;
        event_queue_add(other_queue(end), &(PeerEvent){.type = how});
    }
    event_queue_clear(&end->incoming);
}

static void memory_close(Transport *self, int peer) {
    (void)peer;
    MemoryEnd *end = lock_end(self);
    end_connection(end, PEER_LEFT);
    pthread_mutex_unlock(&end->pair->lock);
}

static void memory_connect(Transport *self) {
    MemoryEnd *end = lock_end(self);
    end_connection(end, PEER_LOST);
    end->pair->open = true;
    PeerEvent connected = {
        .type = PEER_CONNECTED, .address = host_loopback(), .key = end->pair->key};
    event_queue_add(&end->incoming, &connected);
    event_queue_add(other_queue(end), &connected);
    pthread_mutex_unlock(&end->pair->lock);
}

static void memory_destroy(Transport *self) {
    MemoryEnd *end = lock_end(self);
    MemoryPair *pair = end->pair;
    end_connection(end, PEER_LEFT);
    bool is_last = ++pair->destroyed == 2;
    pthread_mutex_unlock(&pair->lock);
    if (is_last) {
        event_queue_free(&pair->ends[0].incoming);
        event_queue_free(&pair->ends[1].incoming);
        pthread_mutex_destroy(&pair->lock);
        free(pair);
    }
}

void memory_transport_pair(const Key *client_key, Transport **server, Transport **client) {
    MemoryPair *pair = alloc_zeroed(1, sizeof *pair);
    pthread_mutex_init(&pair->lock, NULL);
    pair->key = *client_key;
    for (int i = 0; i < 2; i++) {
        pair->ends[i] = (MemoryEnd){.transport = {.peer_capacity = 1,
                                                  .poll = memory_poll,
                                                  .send = memory_send,
                                                  .backlog = transport_no_backlog,
                                                  .admit = transport_ignore_peer,
                                                  .close = memory_close,
                                                  .connect = memory_connect,
                                                  .flush = transport_do_nothing,
                                                  .destroy = memory_destroy},
                                    .pair = pair};
    }
    *server = &pair->ends[0].transport;
    *client = &pair->ends[1].transport;
}
