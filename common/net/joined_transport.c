#include "net/joined_transport.h"

#include "base/alloc.h"

#include <stdlib.h>

typedef struct {
    Transport transport;
    Transport *first;
    Transport *second;
    // Asking a transport that had nothing starts its whole round of reading again.
    bool first_is_drained;
} Joined;

// This also turns `peer` into that transport's own number.
static Transport *owner_of(Transport *self, int *peer) {
    const Joined *joined = (Joined *)self;
    if (*peer < joined->first->peer_capacity) {
        return joined->first;
    }
    *peer -= joined->first->peer_capacity;
    return joined->second;
}

static bool joined_poll(Transport *self, Nanos now, PeerEvent *event) {
    Joined *joined = (Joined *)self;
    if (!joined->first_is_drained && joined->first->poll(joined->first, now, event)) {
        return true;
    }
    joined->first_is_drained = joined->second->poll(joined->second, now, event);
    if (joined->first_is_drained) {
        event->peer += joined->first->peer_capacity;
        return true;
    }
    self->flooded = joined->first->flooded || joined->second->flooded;
    return false;
}

static void joined_send(Transport *self, int peer, Channel channel, Payload payload) {
    Transport *owner = owner_of(self, &peer);
    owner->send(owner, peer, channel, payload);
}

static size_t joined_backlog(Transport *self, int peer) {
    Transport *owner = owner_of(self, &peer);
    return owner->backlog(owner, peer);
}

static void joined_admit(Transport *self, int peer) {
    Transport *owner = owner_of(self, &peer);
    owner->admit(owner, peer);
}

static void joined_close(Transport *self, int peer) {
    Transport *owner = owner_of(self, &peer);
    owner->close(owner, peer);
}

static void joined_flush(Transport *self) {
    const Joined *joined = (Joined *)self;
    joined->first->flush(joined->first);
    joined->second->flush(joined->second);
}

static void joined_destroy(Transport *self) {
    const Joined *joined = (Joined *)self;
    joined->first->destroy(joined->first);
    joined->second->destroy(joined->second);
    free(self);
}

Transport *joined_transport(Transport *first, Transport *second) {
    Joined *joined = alloc_zeroed(1, sizeof *joined);
    *joined = (Joined){.transport = {.peer_capacity = first->peer_capacity + second->peer_capacity,
                                     .poll = joined_poll,
                                     .send = joined_send,
                                     .backlog = joined_backlog,
                                     .admit = joined_admit,
                                     .close = joined_close,
                                     .connect = transport_do_nothing,
                                     .flush = joined_flush,
                                     .destroy = joined_destroy},
                       .first = first,
                       .second = second};
    return &joined->transport;
}
