// Two transports as one.

#include "support/fixtures.h"

#include "net/joined_transport.h"

enum { PEERS = 4 };

typedef struct {
    Transport transport;
    int waiting;
    int empty_polls;
} Counting;

static bool poll_counting(Transport *self, Nanos now, PeerEvent *event) {
    (void)now;
    Counting *counting = (Counting *)self;
    if (counting->waiting == 0) {
        counting->empty_polls++;
        return false;
    }
    counting->waiting--;
    *event = (PeerEvent){PEER_MESSAGE, 1};
    return true;
}

// On UDP an empty poll costs a pass over every peer, and under a flood several milliseconds.
TEST(a_round_of_polling_drains_each_once) {
    Counting first = {{PEERS, poll_counting, .destroy = transport_do_nothing}};
    Counting second = first;
    Transport *joined = joined_transport(&first.transport, &second.transport);
    for (int round = 1; round <= 3; round++) {
        first.waiting = 2;
        second.waiting = 100;
        int events[2 * PEERS] = {0};
        for (PeerEvent event; joined->poll(joined, 0, &event);) {
            events[event.peer]++;
        }
        assert_int_equal(events[1], 2);
        assert_int_equal(events[PEERS + 1], 100);
        assert_int_equal(first.empty_polls, round);
        assert_int_equal(second.empty_polls, round);
    }
    joined->destroy(joined);
}

RUN_TESTS(cmocka_unit_test(a_round_of_polling_drains_each_once))
