// The figures that snakefold-bot reports.
#include "session/sync_clock.h"
#include "support/fixtures.h"
#include "system/percentiles.h"
#include "tournament/league_table.h"

TEST(percentiles_are_by_nearest_rank) {
    Percentiles *spread = alloc_zeroed(1, sizeof *spread);
    percentiles_add(spread, -1);
    assert_int_equal(percentiles_ms(spread, 100), 0);
    for (int ms = 1; ms < 200; ms++) {
        percentiles_add(spread, ms * MILLISECOND);
    }
    percentiles_add(spread, 3600 * SECOND);
    assert_int_equal(percentiles_ms(spread, 50), 100);
    assert_int_equal(percentiles_ms(spread, 99), 198);
    assert_int_equal(percentiles_ms(spread, 100), PERCENTILES_MOST_MS);
    free(spread);
}

// Each end is the share at which the result would lie 1.96 standard errors away.
TEST(the_interval_is_wilsons) {
    for (int wins = 0; wins <= 40; wins++) {
        Interval interval = share_interval(wins, 40);
        double seen = wins / 40.0;
        assert_near(seen - interval.low, 1.959964 * sqrt(interval.low * (1 - interval.low) / 40),
                    1e-9);
        assert_near(interval.high - seen, 1.959964 * sqrt(interval.high * (1 - interval.high) / 40),
                    1e-9);
        assert_at_most(0.08, interval.high - interval.low);
    }
}

TEST(a_frame_is_as_late_as_the_oldest_tick_that_it_brings) {
    SyncClock clock = {0};
    Random random = {1};
    Nanos delays[200];
    for (int i = 0; i < COUNT_OF(delays); i++) {
        Tick tick = i + 1;
        Nanos quickest = delays[i] = random_below(&random, 30) * MILLISECOND;
        for (int earlier = max_int(0, i + 1 - SYNC_SAMPLES); earlier < i; earlier++) {
            if (delays[earlier] < quickest) {
                quickest = delays[earlier];
            }
        }
        Timing timing = sync_clock_observe(&clock, &(Frames){tick}, tick * TICK_NANOS + delays[i]);
        assert_int_equal(timing.frame_delay, delays[i] - quickest);
    }
    assert_int_equal(sync_clock_observe(&clock, &(Frames){203}, 203 * TICK_NANOS).frame_delay,
                     2 * TICK_NANOS);
}

RUN_TESTS(cmocka_unit_test(percentiles_are_by_nearest_rank),
          cmocka_unit_test(the_interval_is_wilsons),
          cmocka_unit_test(a_frame_is_as_late_as_the_oldest_tick_that_it_brings))
