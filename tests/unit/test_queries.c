// What the database answers, and that no answer needs a look at every row.
#include "store/schema.h"
#include "store/sqlite_driver.h"
#include "store/store.h"
#include "store/transaction.h"
#include "support/any_database.h"
#include "support/fixtures.h"
#include "system/files.h"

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

// The players come in the order given, with `score` for the first and less for each after.
static void save_round(Database *database, Mode mode, const char *map_id, const int *players,
                       int score) {
    StoreRequest request = {
        SAVE_ROUND, .round = {mode, "Maze", .complete = true, .ranked = mode == MODE_SURVIVAL,
                              .finishers = alloc_zeroed(2, sizeof(Finisher)), .count = 2}};
    randombytes_buf(&request.round.token, sizeof request.round.token);
    snprintf(request.round.map_id, QUEST_ID_CAPACITY, "%s", map_id);
    for (int i = 0; i < 2; i++) {
        request.round.finishers[i] = (Finisher){
            {.profile.name = "Someone", .tally.score = score - i}, true, key_of(players[i]), mode};
    }
    run(database, &request);
    store_request_free(&request);
}

static json_t *record_of(Database *database, int player, const char *map_id) {
    StoreRequest request = {READ_RECORD, key_of(player), .record = {"Maze", alloc_text("[]")}};
    snprintf(request.record.map_id, QUEST_ID_CAPACITY, "%s", map_id);
    run(database, &request);
    json_t *record = json_loads(request.json, 0, NULL);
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
            StoreRequest erasure = {SAVE_ERASURE, key_of(first)};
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

static int count_step(void *steps) {
    ++*(int *)steps;
    return 0;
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
    Key lowest = {.bytes[KEY_BYTES - 1] = 50};
    StoreRequest requests[] = {{READ_ARRIVAL, .name = "a d a"},
                               {SAVE_NAME, lowest, "New"},
                               {READ_NAMED_KEY, .name = "P50", .owner.lifts = true},
                               {READ_RECORD, lowest, .record = {"Maze", alloc_text("[]")}},
                               {READ_EXPORT, lowest},
                               {READ_LEADERBOARD, .leaderboard = {RANKING_SCORE, 10}},
                               {SAVE_SANCTION, .sanction.target = key_text(&lowest)},
                               {SAVE_ERASURE, lowest}};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        int steps = 0;
        sqlite3_progress_handler(database->sqlite, 1, count_step, &steps);
        run(database, &requests[i]);
        assert_in_range(steps, 1, 5000);
        store_request_free(&requests[i]);
    }
    assert_int_equal(requests[0].owner.key.bytes[0], 7);
    database_close(database);
    unlink(path.text);
}

RUN_TESTS(cmocka_unit_test(maps_with_one_title_keep_their_bests_apart),
          cmocka_unit_test(a_rank_counts_those_above_through_rounds_and_erasures),
          cmocka_unit_test(after_migration_no_request_about_one_player_reads_a_whole_table))
