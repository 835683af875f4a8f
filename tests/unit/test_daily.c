// Dates, and which line of the file of daily puzzles each one gets.
#include "mapfile/daily.h"
#include "support/fixtures.h"

static Day day_of(const char *text) {
    Day day = 0;
    assert_true(day_parse(text, &day, &(Error){0}));
    return day;
}

TEST(a_date_is_read_and_written_and_has_its_weekday) {
    assert_int_equal(day_of("1970-01-01"), 0);
    assert_int_equal(day_of("2026-12-28"), DAILY_FIRST_DAY);
    assert_int_equal(day_weekday(DAILY_FIRST_DAY), 0);
    assert_int_equal(day_weekday(day_of("1969-12-28")), 6);
    assert_string_equal(day_text(day_of("2028-02-29") + 1).text, "2028-03-01");
    assert_string_equal(day_text(day_of("0001-01-01")).text, "0001-01-01");
}

TEST(what_is_not_a_date_is_refused_with_the_cause) {
    static const char *const CASES[][2] = {{"", "YYYY-MM-DD"},
                                           {"2027-1-1", "YYYY-MM-DD"},
                                           {"2027-01-01 ", "YYYY-MM-DD"},
                                           {"2027-13-01", "no month 13"},
                                           {"2027-01-00", "has no day 0"},
                                           {"2100-02-29", "February 2100 has no day 29"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        assert_false(day_parse(CASES[i][0], &(Day){0}, &error));
        assert_non_null(strstr(error.text, CASES[i][1]));
    }
}

TEST(every_time_zones_today_is_open_on_a_server) {
    // The sign of a zone's offset is the other way round in TZ.
    static const struct {
        const char *zone;
        int turns_at_hour;
    } ZONES[] = {{"EAST-14", -14}, {"UTC0", 0}, {"WEST12", 12}};
    time_t midnight = (time_t)DAILY_FIRST_DAY * 86400;
    for (int i = 0; i < COUNT_OF(ZONES); i++) {
        setenv("TZ", ZONES[i].zone, true);
        time_t first = midnight + (time_t)ZONES[i].turns_at_hour * 3600;
        assert_int_equal(day_in_local_zone(first - 1), DAILY_FIRST_DAY - 1);
        assert_int_equal(day_in_local_zone(first), DAILY_FIRST_DAY);
        assert_true(daily_board_is_open(DAILY_FIRST_DAY, day_in_utc(first)));
        assert_true(daily_board_is_open(DAILY_FIRST_DAY, day_in_utc(first + 86399)));
    }
    assert_false(daily_board_is_open(DAILY_FIRST_DAY, DAILY_FIRST_DAY + 2));
    assert_false(daily_board_is_open(DAILY_FIRST_DAY, DAILY_FIRST_DAY - 2));
}

// Each puzzle's par is its number.
static Text file_of(int puzzles) {
    Text text = text_of("# A comment\r\n\r\n");
    for (int i = 1; i <= puzzles; i++) {
        text_append(&text, "klein 2 %d no yes @../.../..g\n", i);
    }
    return text;
}

TEST(dates_beyond_the_file_wrap_round_and_keep_their_weekday) {
    static const int CASES[][2] = {{0, 1}, {13, 14}, {14, 1}, {-1, 14}, {-28000, 1}, {14003, 4}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Map map;
        Day day = DAILY_FIRST_DAY + CASES[i][0];
        assert_true(daily_parse("file", file_of(14).text, day, &map, &(Error){0}));
        assert_int_equal(map.par, CASES[i][1]);
        assert_true(map.topology == TOPOLOGY_KLEIN && map.start_length == 2 && !map.pull &&
                    map.cutting && map.view == VIEW_UNFOLDED && map.height == 3);
        assert_non_null(strstr(map.name, WEEKDAY_NAMES[day_weekday(day)]));
        map_free(&map);
    }
}

TEST(a_damaged_file_is_refused_with_the_cause) {
    static const char *const CASES[][2] = {{"", "6 puzzles"},
                                           {"klein 2 7", "puzzle 7: its line is not"},
                                           {"cone 2 7 no no @../.../..g", "topology"},
                                           {"klein 2 7 no no @../.?./..g", "unknown tile"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Map map;
        Error error;
        Text text = text_of("%s%s", file_of(6).text, CASES[i][0]);
        assert_false(daily_parse("file", text.text, DAILY_FIRST_DAY + 6, &map, &error));
        assert_non_null(strstr(error.text, CASES[i][1]));
    }
}

RUN_TESTS(cmocka_unit_test(a_date_is_read_and_written_and_has_its_weekday),
          cmocka_unit_test(what_is_not_a_date_is_refused_with_the_cause),
          cmocka_unit_test(every_time_zones_today_is_open_on_a_server),
          cmocka_unit_test(dates_beyond_the_file_wrap_round_and_keep_their_weekday),
          cmocka_unit_test(a_damaged_file_is_refused_with_the_cause))
