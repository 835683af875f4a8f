// The link between a local game and its server, which also stands in for a bot's slow stream.

#include "load/bad_link.h"
#include "net/memory_transport.h"
#include "support/fixtures.h"

static void assert_next(Transport *transport, PeerEventType type) {
    PeerEvent event;
    assert_true(transport->poll(transport, 0, &event));
    assert_int_equal(event.type, type);
}

TEST(what_was_sent_before_a_close_arrives_and_nothing_after_it) {
    Transport *server = NULL;
    Transport *client = NULL;
    memory_transport_pair(&(Key){0}, &server, &client);
    client->connect(client);
    assert_next(server, PEER_CONNECTED);
    assert_next(client, PEER_CONNECTED);
    Payload payload = {.data = (const uint8_t *)"bye", .size = 3};
    server->send(server, 0, CHANNEL_RELIABLE, payload);
    server->close(server, 0);
    server->send(server, 0, CHANNEL_RELIABLE, payload);
    assert_next(client, PEER_MESSAGE);
    assert_next(client, PEER_LEFT);
    assert_false(client->poll(client, 0, &(PeerEvent){0}));
    client->destroy(client);
    server->destroy(server);
}

TEST(closing_a_slow_stream_drops_what_is_on_its_way_and_tells_the_server) {
    Transport *server = NULL;
    Transport *inner = NULL;
    memory_transport_pair(&(Key){0}, &server, &inner);
    Transport *slow = slow_stream(inner, (LinkFaults){.lag_ms = 100}, 1);
    slow->connect(slow);
    assert_next(server, PEER_CONNECTED);
    assert_false(slow->poll(slow, 0, &(PeerEvent){0}));
    slow->close(slow, 0);
    assert_next(server, PEER_LEFT);
    assert_false(slow->poll(slow, SECOND, &(PeerEvent){0}));
    slow->destroy(slow);
    server->destroy(server);
}

RUN_TESTS(cmocka_unit_test(closing_a_slow_stream_drops_what_is_on_its_way_and_tells_the_server),
          cmocka_unit_test(what_was_sent_before_a_close_arrives_and_nothing_after_it))
