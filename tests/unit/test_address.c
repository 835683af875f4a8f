// A server's address, as people type and paste it.
#include "support/fixtures.h"
#include "udp/discovery.h"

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

RUN_TESTS(cmocka_unit_test(blanks_and_invisible_characters_round_its_parts_do_not_count),
          cmocka_unit_test(what_could_be_misread_is_refused))
