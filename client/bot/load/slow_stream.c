#include "load/slow_stream.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "net/event_queue.h"

#include <stdlib.h>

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
    lane->has_first = lane->has_first || event_queue_take(&lane->queue, &lane->first);
    bool due = lane->has_first && lane->first.arrived <= now;
    lane->has_first &= !due;
    *event = lane->first;
    event->arrived = 0;
    return due;
}

static void slow_flush(Transport *self) {
    SlowStream *slow = (SlowStream *)self;
    for (PeerEvent due; take_due(&slow->outgoing, clock_now(), &due);) {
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
          (PeerEvent){PEER_MESSAGE, peer, .channel = channel, .payload = payload}, clock_now());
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
    *slow = (SlowStream){{1, slow_poll, slow_send, transport_no_backlog, transport_ignore_peer,
                          slow_close, slow_connect, slow_flush, slow_destroy},
                         inner,
                         faults,
                         {seed}};
    return &slow->transport;
}
