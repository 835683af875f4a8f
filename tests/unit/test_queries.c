// What the database answers, and that no answer needs a look at every row.
#include "store/database.h"
#include "store/queries.h"
#include "store/schema.h"
#include "store/store.h"
#include "support/any_database.h"
#include "support/fixtures.h"
#include "system/files.h"
#include "system/json_line.h"
#include "system/text.h"

#include <jansson.h>
#include <sodium.h>
#include <unistd.h>

static void run(Database *database, StoreRequest *request) {
    Error error;
    if (!store_request_run(request, database, &error)) {
        fail_msg("%s", error.text);
    }
}

static Key key_of(int number) {
    return (Key){{(uint8_t)number}};
}

TEST(help_that_was_stored_marks_the_next_win_and_no_later_one) {
    Database *database = any_database_open();
    NamedKey ada = {.key = key_of(1), .name = "Ada"};
    run(database, &(StoreRequest){SAVE_HELP, .save_help = {ada, "maze"}});
    for (int wins = 0; wins < 2; wins++) {
        StoreRequest read = {READ_CHECKPOINT, .read_checkpoint = {ada.key, "maze"}};
        StoreRequest win = {SAVE_QUEST, .save_quest = {ada, "maze", 9}};
        run(database, &read);
        run(database, &win);
        assert_int_equal(read.read_checkpoint.result.help_taken, wins == 0);
        assert_int_equal(win.save_quest.result.helped, wins == 0);
        assert_int_equal(win.save_quest.result.fewest_before, 0);
        store_request_free(&read);
    }
    database_close(database);
}

// The players come in the order given, with `score` for the first and less for each after.
static void save_round(Database *database, Mode mode, const char *map_id, const int *players,
                       int score) {
    StoreRequest request = {.kind = SAVE_ROUND,
                            .save_round = {.mode = mode,
                                           .map = "Maze",
                                           .complete = true,
                                           .ranked = mode == MODE_SURVIVAL,
                                           .finishers = alloc_zeroed(2, sizeof(Finisher)),
                                           .count = 2}};
    randombytes_buf(&request.save_round.token, sizeof request.save_round.token);
    snprintf(request.save_round.map_id, QUEST_ID_CAPACITY, "%s", map_id);
    for (int i = 0; i < 2; i++) {
        request.save_round.finishers[i] = (Finisher){
            {.profile.name = "Someone", .tally.score = score - i}, true, key_of(players[i]), mode};
    }
    run(database, &request);
    store_request_free(&request);
}

static StoreRequest record_request(Key key) {
    return (StoreRequest){
        .kind = READ_RECORD,
        .read_record = {.player = key, .map = "Maze", .campaign_json = alloc_text("[]")}};
}

static json_t *record_of(Database *database, int player, const char *map_id) {
    StoreRequest request = record_request(key_of(player));
    snprintf(request.read_record.map_id, QUEST_ID_CAPACITY, "%s", map_id);
    run(database, &request);
    json_t *record = json_loads(request.read_record.result.json, 0, NULL);
    store_request_free(&request);
    return record;
}

TEST(maps_with_one_title_keep_their_bests_apart) {
    Database *database = any_database_open();
    static const char *const MAPS[] = {"first", "second"};
    for (int i = 0; i < 4; i++) {
        save_round(database, MODE_ARENA, MAPS[i % 2], (int[]){1, 2}, 10 + i);
    }
    for (int i = 0; i < 2; i++) {
        json_t *record = record_of(database, 1, MAPS[i]);
        int best = 0;
        assert_int_equal(
            json_unpack(record, "{s{s[{si}*]}}", "leaderboards", "map", "value", &best), 0);
        assert_int_equal(best, 12 + i);
        assert_int_equal(json_array_size(json_object_get(record, "bests")), 2);
        json_decref(record);
    }
    database_close(database);
}

TEST(a_rank_counts_those_above_through_rounds_and_erasures) {
    enum { PLAYERS = 12 };
    Database *database = any_database_open();
    Random random = {1};
    for (int round = 0; round < 100; round++) {
        int first = random_below(&random, PLAYERS);
        save_round(database, MODE_SURVIVAL, "maze",
                   (int[]){first, (first + 1 + random_below(&random, PLAYERS - 1)) % PLAYERS}, 5);
        if (round % 10 == 0) {
            StoreRequest erasure = {.kind = SAVE_ERASURE, .save_erasure.player = key_of(first)};
            run(database, &erasure);
            store_request_free(&erasure);
        }
    }
    Error error;
    Sql sql = {database, &error};
    for (int player = 0; player < PLAYERS; player++) {
        Key key = key_of(player);
        sql_run(&sql,
                "SELECT (SELECT 1 + count(*) FROM players WHERE rating > me.rating) FROM players "
                "AS me WHERE key = ?",
                "t", key_text(&key).text);
        int rank = sql_int(&sql, 0);
        assert_true(sql_finish(&sql));
        json_t *record = record_of(database, player, "maze");
        assert_int_equal(json_integer_value(json_object_get(record, "rank")), rank);
        json_decref(record);
    }
    database_close(database);
}

static const Statistic SUM = {.name = "sum", .source = SOURCE_COUNTER};
static const Statistic GREATEST = {
    .name = "greatest", .source = SOURCE_COUNTER, .keeps_greatest = true};

static StoreRequest leaderboard_request(const Statistic *statistic) {
    return (StoreRequest){.kind = READ_LEADERBOARD,
                          .read_leaderboard = {.statistic = statistic, .limit = 10}};
}

// Each line of the leaderboard is expected as its rank, name and value.
static void assert_leaderboard(Database *database, const Statistic *statistic,
                               const char *expected) {
    StoreRequest request = leaderboard_request(statistic);
    run(database, &request);
    json_t *lines = json_loads(request.read_leaderboard.result.json, 0, NULL);
    Text text = {0};
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        text_append(&text, "%d %s %d;", json_field_int(line, "rank"), json_field_text(line, "name"),
                    json_field_int(line, statistic->name));
    }
    assert_string_equal(text.text, expected);
    json_decref(lines);
    store_request_free(&request);
}

TEST(counters_are_kept_by_name_and_are_erased_with_their_player) {
    static const struct {
        const char *name;
        int count;
    } ROUNDS[] = {{"Ada", 3}, {"Bo", 5}, {"Ada", 4}, {"Cy", 0}, {"Ada", 1}};
    Database *database = any_database_open();
    Error error;
    Sql sql = {.database = database, .error = &error};
    for (int i = 0; i < COUNT_OF(ROUNDS); i++) {
        Key key = key_of(ROUNDS[i].name[0]);
        int id = query_player_id(&sql, &key, ROUNDS[i].name);
        query_add_to_counter(&sql, &SUM, id, ROUNDS[i].count);
        query_add_to_counter(&sql, &GREATEST, id, ROUNDS[i].count);
    }
    assert_true(sql_finish(&sql));
    assert_leaderboard(database, &SUM, "1 Ada 8;2 Bo 5;");
    assert_leaderboard(database, &GREATEST, "1 Bo 5;2 Ada 4;");

    StoreRequest erasure = {.kind = SAVE_ERASURE, .save_erasure.player = key_of('A')};
    run(database, &erasure);
    store_request_free(&erasure);
    assert_leaderboard(database, &SUM, "1 Bo 5;");
    sql_run(&sql, "SELECT count(*) FROM counters", "");
    assert_int_equal(sql_int(&sql, 0), 2);
    assert_true(sql_finish(&sql));
    database_close(database);
}

TEST(a_round_reaches_every_counted_statistic_in_the_record) {
    Database *database = any_database_open();
    save_round(database, MODE_SURVIVAL, "maze", (int[]){1, 2}, 10);
    save_round(database, MODE_TRAILS, "maze", (int[]){1, 2}, 7);
    json_t *record = record_of(database, 1, "maze");
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        if (STATISTICS[i].label) {
            assert_true(json_is_integer(json_object_get(record, STATISTICS[i].name)));
        }
    }
    assert_int_equal(json_field_int(record, "rounds"), 2);
    assert_int_equal(json_field_int(record, "ranked_rounds"), 1);
    assert_int_equal(json_field_int(record, "wins"), 2);
    assert_int_equal(json_field_int(record, "score"), 17);
    const json_t *boards = json_object_get(record, "leaderboards");
    assert_int_equal(json_field_int(json_array_get(json_object_get(boards, "trails"), 0), "best"),
                     7);
    assert_int_equal(json_array_size(json_object_get(boards, "territory")), 0);
    json_decref(record);
    database_close(database);
}

static const char MANY_ROWS[] =
    "CREATE TEMP TABLE n AS WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r LIMIT "
    "5000)"
    " SELECT i, printf('%064x', i) AS key FROM r;"
    "INSERT INTO players (id, key, name, score, rounds, rating) SELECT i, key, 'P' || i, i, 1, i % "
    "50 FROM n;"
    "INSERT INTO names (name, key) SELECT 'P' || i, key FROM n;"
    "INSERT INTO rounds SELECT i, 'then', 'Maze', 'arena', 1, 1, i FROM n;"
    "INSERT INTO results SELECT i, 1, 'P' || i, 0, 1, 1, 1, 1, iif(i % 2, i, NULL), 0 FROM n;"
    "INSERT INTO bans (who) SELECT key FROM n; INSERT INTO mutes (who) SELECT key FROM n;"
    // The earliest of those that look alike has no usable key, so the next is the owner.
    "INSERT INTO names (name, key) VALUES ('Ada', 'none'), ('ADA', '07' || printf('%062x', 0)), "
    "('Ädä', printf('%064x', 8));"
    "PRAGMA application_id = 0x536E6B66; PRAGMA user_version = 4";

static const char MANY_LATER_ROWS[] =
    "INSERT INTO counters SELECT id, 'sum', id FROM players;"
    "INSERT INTO boards SELECT id, 'teams', id, id, id FROM players;"
    "INSERT INTO bests SELECT id, 'Maze', id FROM players;"
    "INSERT INTO days SELECT id, id % 100, id, 0, '', 1, 0, NULL FROM players;"
    "INSERT INTO bots SELECT key, name, 1, 1, 25, 8, id FROM players";

static int count_step(void *steps) {
    ++*(int *)steps;
    return 0;
}

// A look at every row would take several steps for each of the 5,000. This frees the request.
static void assert_takes_few_steps(Database *database, StoreRequest *request) {
    int steps = 0;
    sqlite3_progress_handler(database->sqlite, 1, count_step, &steps);
    run(database, request);
    sqlite3_progress_handler(database->sqlite, 0, NULL, NULL);
    assert_in_range(steps, 1, 5000);
    store_request_free(request);
}

TEST(after_migration_no_request_about_one_player_reads_a_whole_table) {
    Path path = path_of("%s/snakefold-test-XXXXXX", P_tmpdir);
    close(mkstemp(path.text));
    Error error;
    Sql sql = {sqlite_connect(path.text, SQLITE_OPEN_READWRITE), &error};
    for (int version = 0; version < 4; version++) {
        sql_script(&sql, MIGRATIONS[version]);
    }
    sql_script(&sql, MANY_ROWS);
    assert_true(sql_finish(&sql));
    database_close(sql.database);
    Database *database = database_open(path.text, &error);
    sql = (Sql){.database = database, .error = &error};
    sql_script(&sql, MANY_LATER_ROWS);
    assert_true(sql_finish(&sql));
    LeaderboardNames boards = leaderboard_names();
    for (int i = 0; boards.names[i]; i++) {
        StoreRequest request = leaderboard_request(leaderboard_find(boards.names[i]));
        assert_takes_few_steps(database, &request);
    }
    Key lowest = {.bytes[KEY_BYTES - 1] = 50};
    StoreRequest requests[] = {
        {.kind = READ_ARRIVAL, .read_arrival.player.name = "a d a"},
        {.kind = SAVE_NAME, .save_name.player = {.key = lowest, .name = "New"}},
        {.kind = READ_NAMED_KEY, .read_named_key = {.name = "P50", .prefers_sanctioned = true}},
        record_request(lowest),
        {.kind = READ_EXPORT, .read_export.player = lowest},
        {.kind = SAVE_DAILY, .save_daily = {.player.key = lowest, .day = 70, .is_for_board = true}},
        {.kind = READ_DAILY, .read_daily = {.player = lowest, .day = 70}},
        {.kind = READ_DAILY_BOARD, .read_daily_board = {.day = 70, .limit = 20}},
        leaderboard_request(&SUM),
        {.kind = SAVE_SANCTION, .save_sanction.change.target = key_text(&lowest)},
        {.kind = SAVE_ERASURE, .save_erasure.player = lowest}};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        assert_takes_few_steps(database, &requests[i]);
    }
    assert_int_equal(requests[0].read_arrival.result.name_owner.key.bytes[0], 7);
    database_close(database);
    unlink(path.text);
}

RUN_TESTS(cmocka_unit_test(maps_with_one_title_keep_their_bests_apart),
          cmocka_unit_test(help_that_was_stored_marks_the_next_win_and_no_later_one),
          cmocka_unit_test(a_rank_counts_those_above_through_rounds_and_erasures),
          cmocka_unit_test(counters_are_kept_by_name_and_are_erased_with_their_player),
          cmocka_unit_test(a_round_reaches_every_counted_statistic_in_the_record),
          cmocka_unit_test(after_migration_no_request_about_one_player_reads_a_whole_table))
