#include "net/transport.h"

#define LINGER_TIME (250 * MILLISECOND)

void transport_linger(Transport *transport) {
    for (Nanos end = clock_now() + LINGER_TIME; clock_now() < end;) {
        PeerEvent late;
        while (transport->poll(transport, clock_now(), &late)) {
        }
        transport->flush(transport);
        clock_sleep_roughly_until(clock_now() + 10 * MILLISECOND);
    }
}

size_t transport_no_backlog(Transport *self, int peer) {
    transport_ignore_peer(self, peer);
    return 0;
}

void transport_ignore_peer(Transport *self, int peer) {
    (void)self;
    (void)peer;
}

void transport_do_nothing(Transport *self) {
    (void)self;
}
