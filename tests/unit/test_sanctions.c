// The index of bans and mutes finds what a search of them all would.
#include "moderation/sanctions.h"
#include "support/fixtures.h"
#include "system/files.h"

#include <arpa/inet.h>

enum { KEYS = 40, ADDRESSES = 512, LONG_AGO = 1 };

static Key key_of(int number) {
    Key key = {0};
    memcpy(key.bytes, &number, sizeof number);
    return key;
}

static SanctionTarget random_target(Random *random) {
    SanctionTarget target = {true, key_of(random_below(random, KEYS))};
    int address = random_below(random, ADDRESSES);
    Path range =
        path_of("10.0.%d.%d/%d", address / 256, address % 256, 27 + random_below(random, 6));
    assert_true(random_below(random, 2) || target_parse(range.text, &target));
    return target;
}

static const Sanction *search(const Sanctions *list, const Key *key, Host address) {
    for (int i = 0; i < list->count; i++) {
        const Sanction *item = &list->items[i];
        if (target_covers(&item->target, key, address) && sanction_is_in_force(item)) {
            return item;
        }
    }
    return NULL;
}

TEST(it_agrees_with_a_search_through_adds_lifts_and_expiries) {
    Random random = {5};
    Sanctions list = {0};
    int found = 0;
    for (int step = 0; step < 1000; step++) {
        Sanction sanction = {random_target(&random), .expires_unix = step % 5 ? 0 : LONG_AGO};
        sanctions_lift(&list, &sanction.target);
        assert_false(sanctions_lift(&list, &sanction.target));
        assert_true(step % 3 == 2 || sanctions_add(&list, &sanction));
        Key key = key_of(random_below(&random, 2 * KEYS));
        Host address =
            host_from_ipv4(htonl(0x0A000000 + (uint32_t)random_below(&random, 2 * ADDRESSES)));
        assert_ptr_equal(sanctions_find(&list, &key, address), search(&list, &key, address));
        found += search(&list, &key, address) != NULL;
    }
    assert_in_range(found, 200, 800);
    sanctions_free(&list);
}

TEST(a_full_list_makes_room_only_from_those_that_have_run_out) {
    Sanctions list = {0};
    for (int i = 0; i <= MOST_SANCTIONS; i++) {
        assert_true(
            sanctions_add(&list, &(Sanction){{true, key_of(i)}, .expires_unix = i ? 0 : LONG_AGO}));
    }
    assert_false(sanctions_add(&list, &(Sanction){{true, key_of(0)}}));
    Key last = key_of(MOST_SANCTIONS);
    assert_non_null(sanctions_find(&list, &last, host_loopback()));
    sanctions_free(&list);
}

RUN_TESTS(cmocka_unit_test(it_agrees_with_a_search_through_adds_lifts_and_expiries),
          cmocka_unit_test(a_full_list_makes_room_only_from_those_that_have_run_out))
