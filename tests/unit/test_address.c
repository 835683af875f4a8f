// A server's address, as people type and paste it.
#include "net/dialling_transport.h"
#include "support/fixtures.h"
#include "udp/discovery.h"
#include "websocket/client_socket.h"

TEST(blanks_and_invisible_characters_round_its_parts_do_not_count) {
    static const char *const SAME[] = {"127.0.0.1:9000", " 127.0.0.1 : 9000\r\n",
                                       "\u200b127.0.0.1:9000\u200e",
                                       "\u00a0127.0.0.1:\u00a09000\u00a0", "0.0.0.0:9000"};
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        Address address;
        assert_true(discovery_locate(SAME[i], 1, &address, &(Error){0}));
        assert_string_equal(address_text(address).text, "127.0.0.1:9000");
    }
}

TEST(what_could_be_misread_is_refused) {
    static const char *const WRONG[] = {"",
                                        " ",
                                        ":9000",
                                        "127.0.0.1 2",
                                        "127.0.0.1:",
                                        "127.0.0.1:90 00",
                                        "127.0.0.1:0",
                                        "127.0.0.1:65536",
                                        "127.0.0.1:000090001"};
    for (int i = 0; i < COUNT_OF(WRONG); i++) {
        Error error;
        assert_false(discovery_locate(WRONG[i], 1, &(Address){0}, &error));
        assert_non_null(strstr(error.text, "HOST:PORT"));
    }
}

TEST(only_addresses_of_the_internet_are_public) {
    static const char *const LOCAL[] = {
        "127.0.0.2",       "0.0.0.0", "10.1.2.3", "172.31.0.1", "192.168.1.1", "169.254.1.1",
        "255.255.255.255", "::1",     "::",       "fd00::1",    "fe80::1",     "::ffff:10.0.0.1"};
    static const char *const PUBLIC[] = {"192.0.2.1", "172.32.0.1", "2001:db8::1"};
    HostRange range;
    for (int i = 0; i < COUNT_OF(LOCAL); i++) {
        assert_true(host_range_parse(LOCAL[i], &range) && !host_is_public(range.network));
    }
    for (int i = 0; i < COUNT_OF(PUBLIC); i++) {
        assert_true(host_range_parse(PUBLIC[i], &range) && host_is_public(range.network));
    }
}

// This is a transport that only says that it has connected, to an address of the test's choice.
typedef struct {
    Transport transport;
    Host address;
} Answering;

static bool answer(Transport *self, Nanos now, PeerEvent *event) {
    (void)now;
    *event = (PeerEvent){.type = PEER_CONNECTED, .address = ((Answering *)self)->address};
    return true;
}

static void assert_can_send_to_loopback(const char *server, bool can) {
    HostRange range;
    assert_true(host_range_parse(server, &range));
    Answering first = {{.poll = answer, .destroy = transport_do_nothing}, range.network};
    Transport *dialler = dialling_transport(&first.transport, NULL, NULL);
    assert_true(dialler->poll(dialler, 0, &(PeerEvent){0}));
    assert_false(dialling_transport_must_be_public(dialler, ""));
    ServerLink link;
    Error error;
    assert_true(server_link_parse("127.0.0.1", 9, &link, &error));
    link.must_be_public = dialling_transport_must_be_public(dialler, "127.0.0.1");
    // Neither of these sends anything.
    WebTarget target;
    assert_int_equal(web_target_find(&target, &link, &error), can);
    assert_int_equal(discovery_locate_link(&link, &(Address){0}, &error), can);
    web_target_free(&target);
    dialler->destroy(dialler);
}

TEST(a_server_on_the_internet_cannot_send_a_game_into_its_own_network) {
    assert_can_send_to_loopback("192.0.2.1", false);
    assert_can_send_to_loopback("192.168.1.2", true);
}

RUN_TESTS(cmocka_unit_test(only_addresses_of_the_internet_are_public),
          cmocka_unit_test(a_server_on_the_internet_cannot_send_a_game_into_its_own_network),
          cmocka_unit_test(blanks_and_invisible_characters_round_its_parts_do_not_count),
          cmocka_unit_test(what_could_be_misread_is_refused))
