// Links to a server, and a WebSocket's stream.
#include "net/server_link.h"
#include "support/fixtures.h"
#include "web/web_settings.h"
#include "websocket/stream.h"

TEST(a_pasted_link_gives_its_socket_and_its_code) {
    static const char *const LINKS[][3] = {
        {"http://example.org", "ws://example.org/", ""},
        {" HTTPS://example.org/snake/?view=retro#BCDFG\n", "wss://example.org/snake/", "BCDFG"},
        {"ws://[2001:db8::1]:81#play", "ws://[2001:db8::1]:81/", "play"},
        {"example.org/#BCDFG", "ws://example.org:8642/", "BCDFG"}};
    for (int i = 0; i < COUNT_OF(LINKS); i++) {
        ServerLink link;
        assert_true(server_link_parse(LINKS[i][0], 8642, &link, &(Error){0}));
        assert_string_equal(server_link_url(&link, "ws").text, LINKS[i][1]);
        assert_string_equal(link.fragment, LINKS[i][2]);
    }
    static const char *const WRONG[] = {"ftp://example.org", "http://", "http://a@b/",
                                        "http://a/b c"};
    for (int i = 0; i < COUNT_OF(WRONG); i++) {
        assert_false(server_link_parse(WRONG[i], 8642, &(ServerLink){0}, &(Error){0}));
    }
}

TEST(a_stalled_socket_gets_what_is_reliable_and_then_the_newest_state) {
    EventQueue events = {0};
    WebSocketStream server;
    WebSocketStream client;
    stream_open(&server, true, NULL, 0);
    stream_open(&client, false, &events, 0);
    for (uint8_t number = 0; number <= 100; number++) {
        server.is_stalled = number < 100;
        stream_send(&server, number == 7 ? CHANNEL_RELIABLE : CHANNEL_FAST, (Payload){&number, 1});
    }
    assert_true(stream_receive(&client, (Payload){server.outgoing.data, server.outgoing.size}, 0));
    Bytes heard = {0};
    for (PeerEvent event; event_queue_take(&events, &event);) {
        bytes_append(&heard, event.payload.data, event.payload.size);
    }
    assert_int_equal(heard.size, 2);
    assert_memory_equal(heard.data, "\x07\x64", 2);
    bytes_free(&heard);
    stream_free(&server);
    stream_free(&client);
    event_queue_free(&events);
}

TEST(only_a_proxy_can_say_where_a_player_is) {
    // Each row has the list of proxies, the sender, its header, and the player's address.
    static const char *const CASES[][4] = {
        {"", "127.0.0.1", "192.0.2.18", "192.0.2.18"},
        {"", "::1", "198.51.100.1, 192.0.2.18", "192.0.2.18"},
        {"", "127.0.0.1", "", "127.0.0.1"},
        // The proxy's own client was a tunnel, which passed on whatever the player wrote.
        {"", "127.0.0.1", "192.0.2.18, 127.0.0.1", "127.0.0.1"},
        {"127.0.0.1", "127.0.0.1", "192.0.2.18, 127.0.0.1", "192.0.2.18"},
        {"none", "127.0.0.1", "192.0.2.18", "127.0.0.1"},
        {"", "192.0.2.18", "198.51.100.1", "192.0.2.18"},
        {"", "192.0.2.18", "127.0.0.1", "192.0.2.18"},
        {"", "127.0.0.1", "192.0.2.18:51234", "192.0.2.18"},
        {"", "127.0.0.1", "[2001:db8::1]:51234", "2001:db8::1"},
        {"", "127.0.0.1", "[2001:db8::1]", "2001:db8::1"},
        {"", "127.0.0.1", "2001:db8::1:80", "2001:db8::1:80"},
        {"", "127.0.0.1", "198.51.100.1, unknown", "127.0.0.1"},
        {"10.0.0.0/8", "10.0.0.1", "198.51.100.1,192.0.2.18:1, 10.0.0.2:2", "192.0.2.18"},
        {"10.0.0.0/8", "127.0.0.1", "192.0.2.18", "127.0.0.1"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Proxies proxies;
        HostRange sender;
        assert_true(proxies_parse(&proxies, CASES[i][0], &(Error){0}));
        assert_true(host_range_parse(CASES[i][1], &sender));
        assert_string_equal(
            host_text(proxies_find_client(&proxies, sender.network, CASES[i][2])).text,
            CASES[i][3]);
    }
}

RUN_TESTS(cmocka_unit_test(only_a_proxy_can_say_where_a_player_is),
          cmocka_unit_test(a_pasted_link_gives_its_socket_and_its_code),
          cmocka_unit_test(a_stalled_socket_gets_what_is_reliable_and_then_the_newest_state))
