// Streaks, and the line that a player shares.
#include "player_data/daily_wins.h"
#include "support/fixtures.h"

// There is a letter for each day from 100 on: W if it was won on its day, l if it was won later.
static void assert_streaks(const char *days, Day today, int current, int best) {
    json_t *list = json_array();
    for (int i = 0; days[i]; i++) {
        if (days[i] != '.') {
            json_array_insert_new(list, 0, json_pack("[iiiii]", 100 + i, 9, 9, 0, days[i] == 'W'));
        }
    }
    json_t *answer = json_pack("{so}", "days", list);
    DailyWins wins = daily_wins_read(answer);
    Streaks streaks = daily_wins_streaks(&wins, today);
    assert_int_equal(streaks.current, current);
    assert_int_equal(streaks.best, best);
    daily_wins_free(&wins);
    json_decref(answer);
}

TEST(a_streak_lasts_until_a_whole_day_is_missed) {
    assert_streaks("", 100, 0, 0);
    assert_streaks("WWW.WW", 105, 2, 3);
    assert_streaks("WWW.WW", 106, 2, 3);
    assert_streaks("WWW.WW", 107, 0, 3);
}

TEST(a_day_that_is_won_later_mends_no_streak) {
    assert_streaks("WWlW", 103, 1, 2);
}

TEST(a_journey_west_or_a_wrong_clock_loses_no_streak) {
    assert_streaks("WWW", 101, 3, 3);
    assert_streaks("WW.......W", 101, 2, 2);
    assert_streaks(".........W", 101, 0, 1);
}

TEST(the_shared_line_has_the_result_and_nothing_of_the_way) {
    DailyWin win = {.day = 20818, .moves = 21, .par = 21};
    assert_string_equal(daily_win_share_line(&win, 4).text,
                        "Snakefold daily 2026-12-31: ★ 21 moves, par 21, no help, streak 4");
    win.helped = true;
    assert_string_equal(daily_win_share_line(&win, 0).text,
                        "Snakefold daily 2026-12-31: 21 moves, par 21, with help");
}

RUN_TESTS(cmocka_unit_test(a_streak_lasts_until_a_whole_day_is_missed),
          cmocka_unit_test(a_day_that_is_won_later_mends_no_streak),
          cmocka_unit_test(a_journey_west_or_a_wrong_clock_loses_no_streak),
          cmocka_unit_test(the_shared_line_has_the_result_and_nothing_of_the_way))
