// Ratings follow the published method, and only people move them.
#include "store/rating.h"
#include "store/store.h"
#include "support/any_database.h"
#include "support/fixtures.h"
#include "system/files.h"

static void assert_skills(const int *places, const Skill *expected, int count) {
    Skill skills[] = {NEW_SKILL, NEW_SKILL, NEW_SKILL};
    skills_update(skills, places, count);
    for (int i = 0; i < count; i++) {
        assert_near(skills[i].mu, expected[i].mu, 1e-4);
        assert_near(skills[i].sigma, expected[i].sigma, 1e-4);
    }
}

TEST(new_players_get_the_reference_values) {
    assert_int_equal(skill_rating(NEW_SKILL), 1000);
    assert_skills((int[]){0, 1}, (Skill[]){{27.6352, 8.0655}, {22.3648, 8.0655}}, 2);
    assert_skills((int[]){0, 0}, (Skill[]){{25, 8.0655}, {25, 8.0655}}, 2);
    assert_skills((int[]){2, 0, 1},
                  (Skill[]){{21.4139, 8.0578}, {27.8689, 8.2048}, {25.7172, 8.0578}}, 3);
}

// `order` has a letter for each finisher, best first, and a dot for a bot.
static void save_round(Database *database, const char *order, int token) {
    int count = (int)strlen(order);
    StoreRequest request = {
        .kind = SAVE_ROUND,
        .save_round = {.mode = MODE_SURVIVAL,
                       .map = "Test",
                       .token = token,
                       .complete = true,
                       .ranked = true,
                       .finishers = alloc_zeroed((size_t)count, sizeof(Finisher)),
                       .count = count}};
    for (int i = 0; i < count; i++) {
        bool bot = order[i] == '.';
        // A small letter died in the same tick as the one before it.
        bool level = count > 1 && order[1] >= 'a';
        Tally tally = {.score = 5, .deaths = i > 0 || level, .lasted = level ? 100 : 100 - i};
        request.save_round.finishers[i] = (Finisher){
            {true, {{order[i]}, .bot = bot}, tally}, !bot, {{(uint8_t)order[i]}}, MODE_SURVIVAL};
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

RUN_TESTS(cmocka_unit_test(new_players_get_the_reference_values),
          cmocka_unit_test(bots_do_not_move_ratings), cmocka_unit_test(a_draw_is_no_win),
          cmocka_unit_test(a_round_saved_twice_counts_once))
