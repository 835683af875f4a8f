// Ratings follow the published method, and only people move them.
#include "store/rating.h"
#include "store/store.h"
#include "support/any_database.h"
#include "support/fixtures.h"
#include "system/files.h"

static void assert_skills(const int *places, const Skill *expected, int count) {
    Rival field[3];
    for (int i = 0; i < count; i++) {
        field[i] = (Rival){.skill = NEW_SKILL, .place = places[i], .weight = 1};
    }
    for (int i = 0; i < count; i++) {
        Skill skill = skill_after_round(field, count, i);
        assert_near(skill.mu, expected[i].mu, 1e-4);
        assert_near(skill.sigma, expected[i].sigma, 1e-4);
    }
}

TEST(new_players_get_the_reference_values) {
    assert_int_equal(skill_rating(NEW_SKILL), 1000);
    assert_skills((int[]){0, 1}, (Skill[]){{27.6352, 8.0655}, {22.3648, 8.0655}}, 2);
    assert_skills((int[]){0, 0}, (Skill[]){{25, 8.0655}, {25, 8.0655}}, 2);
    assert_skills((int[]){0, 1, 2},
                  (Skill[]){{27.8689, 8.2048}, {25.7172, 8.0578}, {21.4139, 8.0578}}, 3);
}

// `order` has a letter for each finisher, best first, and a dot for a bot. X, Y and Z share an
// address, and each token is a minute later than the one before.
static void save_round(Database *database, const char *order, int token) {
    int count = (int)strlen(order);
    StoreRequest request = {
        .kind = SAVE_ROUND,
        .save_round = {.mode = MODE_SURVIVAL,
                       .map = "Test",
                       .token = token,
                       .ended_unix = 1000000 + 60 * token,
                       .complete = true,
                       .ranked = true,
                       .finishers = alloc_zeroed((size_t)count, sizeof(Finisher)),
                       .count = count}};
    for (int i = 0; i < count; i++) {
        bool bot = order[i] == '.';
        // A small letter died in the same tick as the one before it.
        bool level = count > 1 && order[1] >= 'a';
        Tally tally = {.score = 5, .deaths = i > 0 || level, .lasted = level ? 100 : 100 - i};
        request.save_round.finishers[i] =
            (Finisher){.player = {true, {{order[i]}, .bot = bot}, tally},
                       .has_record = !bot,
                       .key = {{(uint8_t)order[i]}},
                       .mode = MODE_SURVIVAL,
                       .address_tag = strchr("XYZ", order[i]) ? 1 : 0};
    }
    Error error;
    assert_true(store_request_run(&request, database, &error));
    store_request_free(&request);
}

static void assert_players(Database *database, const char *expected) {
    Error error;
    Sql sql = {database, &error};
    Path players = {0};
    for (bool row = sql_run(&sql,
                            "SELECT name || ' ' || ranked_rounds || '/' || rounds || ' ' || score, "
                            "rating FROM players ORDER BY name",
                            "");
         row; row = sql_next_row(&sql)) {
        players = path_of("%s, %s %s", players.text, sql_text(&sql, 0),
                          sql_text(&sql, 1)[0] ? sql_text(&sql, 1) : "-");
    }
    assert_string_equal(players.text + 2, expected);
    assert_true(sql_finish(&sql));
}

TEST(bots_do_not_move_ratings) {
    Database *database = any_database_open();
    save_round(database, "AB", 1);
    save_round(database, "..C...D.", 2);
    save_round(database, "A...", 3);
    save_round(database, "..E", 4);
    assert_players(database, "A 1/2 10 1069, B 1/1 5 963, C 1/1 5 1069, D 1/1 5 963, E 0/1 5 -");
    database_close(database);
}

TEST(a_draw_is_no_win) {
    Error error;
    Database *database = any_database_open();
    save_round(database, "Ab", 1);
    save_round(database, "CD", 2);
    Sql sql = {database, &error};
    sql_run(&sql, "SELECT name FROM players WHERE wins > 0", "");
    assert_string_equal(sql_text(&sql, 0), "C");
    assert_false(sql_next_row(&sql));
    assert_true(sql_finish(&sql));
    database_close(database);
}

TEST(a_round_saved_twice_counts_once) {
    Database *database = any_database_open();
    save_round(database, "AB", 7);
    save_round(database, "AB", 7);
    assert_players(database, "A 1/1 5 1069, B 1/1 5 963");
    database_close(database);
}

static int rating_of(Database *database, const char *name) {
    Error error;
    Sql sql = {database, &error};
    assert_true(sql_run(&sql, "SELECT rating FROM players WHERE name = ?", "t", name));
    int rating = sql_int(&sql, 0);
    assert_true(sql_finish(&sql));
    return rating;
}

TEST(keys_at_one_address_gain_nothing_from_each_other_even_beside_a_stranger) {
    Database *database = any_database_open();
    save_round(database, "AXYZ", 1);
    assert_int_equal(rating_of(database, "X"), 963);
    assert_int_equal(rating_of(database, "Z"), 963);
    database_close(database);
}

TEST(the_same_pair_gain_little_from_each_other_until_the_next_day) {
    Database *database = any_database_open();
    int token = 1;
    while (token <= 8) {
        save_round(database, "AB", token++);
    }
    int early = rating_of(database, "A");
    while (token <= 40) {
        save_round(database, "AB", token++);
    }
    int late = rating_of(database, "A");
    assert_at_most(late, early + 2);
    save_round(database, "AB", token + 24 * 60);
    assert_at_most(late + 10, rating_of(database, "A"));
    database_close(database);
}

RUN_TESTS(cmocka_unit_test(keys_at_one_address_gain_nothing_from_each_other_even_beside_a_stranger),
          cmocka_unit_test(the_same_pair_gain_little_from_each_other_until_the_next_day),
          cmocka_unit_test(new_players_get_the_reference_values),
          cmocka_unit_test(bots_do_not_move_ratings), cmocka_unit_test(a_draw_is_no_win),
          cmocka_unit_test(a_round_saved_twice_counts_once))
