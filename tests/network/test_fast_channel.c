// The listener writes and reads unreliable messages itself. A client with plain ENet cannot tell.
#include "support/fixtures.h"
#include "udp/udp_listener.h"

#include <enet/enet.h>

typedef struct {
    Transport *server;
    ENetHost *client;
    ENetPeer *peer;
    Nanos deadline;
} Pair;

static PeerEvent next_at_server(Pair *pair) {
    PeerEvent event;
    while (!pair->server->poll(pair->server, clock_now(), &event)) {
        assert_true(clock_now() < pair->deadline);
        pair->server->flush(pair->server);
        enet_host_service(pair->client, NULL, 0);
    }
    return event;
}

static ENetEvent next_at_client(Pair *pair) {
    ENetEvent event;
    while (enet_host_service(pair->client, &event, 0) <= 0) {
        assert_true(clock_now() < pair->deadline);
        assert_false(pair->server->poll(pair->server, clock_now(), &(PeerEvent){0}));
        pair->server->flush(pair->server);
    }
    return event;
}

static Pair connect_pair(void) {
    Address address;
    assert_true(address_resolve("127.0.0.1", 0, &address, &(Error){0}));
    Error error;
    Pair pair = {.server = udp_listener_open(&address, 100, (AddressLimits){.players = 1}, &error),
                 .client = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0),
                 .deadline = clock_now() + 120 * SECOND};
    pair.peer = enet_host_connect(pair.client, &(ENetAddress){address.host, address.port},
                                  CHANNEL_COUNT, 0);
    assert_int_equal(next_at_server(&pair).type, PEER_CONNECTED);
    pair.server->admit(pair.server, 0);
    assert_int_equal(next_at_client(&pair).type, ENET_EVENT_TYPE_CONNECT);
    return pair;
}

static void close_pair(Pair *pair) {
    enet_host_destroy(pair->client);
    pair->server->destroy(pair->server);
}

static void send_to_client(Pair *pair, Channel channel, int number) {
    pair->server->send(pair->server, 0, channel, (Payload){(uint8_t *)&number, sizeof number});
}

static void send_to_server(Pair *pair, Channel channel, int number) {
    int flags = channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0;
    enet_peer_send(pair->peer, (enet_uint8)channel,
                   enet_packet_create(&number, sizeof number, flags));
    enet_host_flush(pair->client);
}

static void expect_at_client(Pair *pair, Channel channel, int number) {
    ENetEvent event = next_at_client(pair);
    assert_int_equal(event.type, ENET_EVENT_TYPE_RECEIVE);
    assert_int_equal(event.channelID, channel);
    assert_int_equal(event.packet->dataLength, sizeof number);
    assert_memory_equal(event.packet->data, &number, sizeof number);
    enet_packet_destroy(event.packet);
}

static void expect_at_server(Pair *pair, Channel channel, int number) {
    PeerEvent event = next_at_server(pair);
    assert_int_equal(event.type, PEER_MESSAGE);
    assert_int_equal(event.channel, channel);
    assert_int_equal(event.payload.size, sizeof number);
    assert_memory_equal(event.payload.data, &number, sizeof number);
}

TEST(messages_go_on_arriving_when_the_count_starts_again) {
    enum { AT_ONCE = 100 };
    Pair pair = connect_pair();
    for (int first = 0; first < UINT16_MAX + 2 * AT_ONCE; first += AT_ONCE) {
        for (int i = 0; i < AT_ONCE; i++) {
            send_to_client(&pair, CHANNEL_FAST, first + i);
        }
        pair.server->flush(pair.server);
        for (int i = 0; i < AT_ONCE; i++) {
            expect_at_client(&pair, CHANNEL_FAST, first + i);
        }
        // A silent client would be dropped.
        if (first % (10 * AT_ONCE) == 0) {
            send_to_server(&pair, CHANNEL_FAST, first);
            expect_at_server(&pair, CHANNEL_FAST, first);
        }
    }
    pair.peer->channels[CHANNEL_FAST].outgoingUnreliableSequenceNumber = UINT16_MAX - 5;
    for (int i = 0; i < 10; i++) {
        send_to_server(&pair, CHANNEL_FAST, i);
        expect_at_server(&pair, CHANNEL_FAST, i);
    }
    close_pair(&pair);
}

TEST(the_two_channels_keep_their_order_on_a_link_that_does) {
    static const Channel ORDER[] = {CHANNEL_FAST, CHANNEL_RELIABLE, CHANNEL_FAST};
    Pair pair = connect_pair();
    for (int i = 0; i < COUNT_OF(ORDER); i++) {
        send_to_client(&pair, ORDER[i], i);
    }
    pair.server->flush(pair.server);
    for (int i = 0; i < COUNT_OF(ORDER); i++) {
        expect_at_client(&pair, ORDER[i], i);
    }
    for (int i = 0; i < COUNT_OF(ORDER); i++) {
        send_to_server(&pair, ORDER[i], i);
    }
    for (int i = 0; i < COUNT_OF(ORDER); i++) {
        expect_at_server(&pair, ORDER[i], i);
    }
    close_pair(&pair);
}

TEST(a_message_that_is_late_or_of_another_session_is_dropped) {
    Pair pair = connect_pair();
    send_to_server(&pair, CHANNEL_FAST, 1);
    pair.peer->channels[CHANNEL_FAST].outgoingUnreliableSequenceNumber--;
    send_to_server(&pair, CHANNEL_FAST, 2);
    pair.peer->outgoingSessionID ^= 1;
    send_to_server(&pair, CHANNEL_FAST, 3);
    pair.peer->outgoingSessionID ^= 1;
    send_to_server(&pair, CHANNEL_FAST, 4);
    expect_at_server(&pair, CHANNEL_FAST, 1);
    expect_at_server(&pair, CHANNEL_FAST, 4);
    close_pair(&pair);
}

RUN_TESTS(cmocka_unit_test(messages_go_on_arriving_when_the_count_starts_again),
          cmocka_unit_test(the_two_channels_keep_their_order_on_a_link_that_does),
          cmocka_unit_test(a_message_that_is_late_or_of_another_session_is_dropped))
