// cmocka, and quick ways to make maps and snakes.
#pragma once

#include "base/alloc.h"
#include "base/numbers.h"
#include "rules/match.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

#define assert_at_most(value, most)                                                                \
    do {                                                                                           \
        if (!((double)(value) <= (double)(most))) {                                                \
            fail_msg("%s is %g, over %s, which is %g", #value, (double)(value), #most,             \
                     (double)(most));                                                              \
        }                                                                                          \
    } while (0)

#define assert_near(value, wanted, tolerance)                                                      \
    assert_at_most(fabs((double)(value) - (double)(wanted)), tolerance)

extern const char *const STOCK_ARENAS[10];

Space *space_from_text(const char *text);
Space *stock_space(const char *name);
// All floor. `settings` are extra lines for the map file.
Space *open_space(Topology topology, int width, int height, const char *settings);
// Small, and crowded with walls, gaps, food, triggers and portals.
Space *random_space(Random *random);

// Seats a player and spawns their snake, coiled.
void add_snake(Match *match, int seat, Cell cell, Side heading);
