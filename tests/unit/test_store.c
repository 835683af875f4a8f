// The database takes all of a round or none, and is never harmed.
#include "store/schema.h"
#include "store/store.h"
#include "store/transaction.h"
#include "support/fixtures.h"
#include "system/files.h"

#include <unistd.h>

static const char HOSTILE_NAME[] = "'); DROP TABLE results; --";

static StoreRequest round_of(int players, int token) {
    StoreRequest request = {SAVE_ROUND,
                            .round = {MODE_ARENA, "Test", token, .complete = true,
                                      .finishers = alloc_zeroed((size_t)players, sizeof(Finisher)),
                                      .count = players}};
    for (int i = 0; i < players; i++) {
        snprintf(request.round.finishers[i].player.profile.name, NAME_CAPACITY, "%s", HOSTILE_NAME);
    }
    return request;
}

static int count(sqlite3 *database, const char *sql) {
    sqlite3_stmt *query = NULL;
    assert_int_equal(sqlite3_prepare_v2(database, sql, -1, &query, NULL), SQLITE_OK);
    sqlite3_bind_text(query, 1, HOSTILE_NAME, -1, SQLITE_STATIC);
    assert_int_equal(sqlite3_step(query), SQLITE_ROW);
    int rows = sqlite3_column_int(query, 0);
    sqlite3_finalize(query);
    return rows;
}

static Path temporary_file(void) {
    Path path = path_of("%s/snakefold-test-XXXXXX", P_tmpdir);
    close(mkstemp(path.text));
    return path;
}

TEST(a_full_disk_leaves_no_half_of_a_round) {
    Error error;
    sqlite3 *database = database_open(":memory:", &error);
    StoreRequest round = round_of(2000, 1);
    sqlite3_exec(database, "PRAGMA max_page_count = 30", NULL, NULL, NULL);
    assert_false(store_request_run(&round, database, &error));
    assert_non_null(strstr(error.text, "full"));
    assert_int_equal(count(database, "SELECT count(*) FROM rounds"), 0);
    sqlite3_exec(database, "PRAGMA max_page_count = 10000", NULL, NULL, NULL);
    assert_true(store_request_run(&round, database, &error));
    assert_int_equal(count(database, "SELECT count(*) FROM results WHERE name = ?"), 2000);
    store_request_free(&round);
    sqlite3_close(database);
}

TEST(rounds_that_end_while_the_database_is_locked_are_kept) {
    Error error;
    Path path = temporary_file();
    Store *store = store_start(database_open(path.text, &error), NULL);
    sqlite3 *other = database_open(path.text, &error);
    assert_int_equal(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    for (int i = 0; i < 3; i++) {
        StoreRequest round = round_of(2, i);
        store_add(store, &round);
    }
    while (store_errors(store) == 0) {
        usleep(1000);
    }
    assert_true(store_is_failing(store));
    assert_int_equal(store_outstanding(store), 3);
    sqlite3_exec(other, "COMMIT", NULL, NULL, NULL);
    assert_true(store_stop(store));
    assert_int_equal(count(other, "SELECT count(*) FROM results"), 6);
    sqlite3_close(other);
    unlink(path.text);
}

TEST(a_write_that_can_never_succeed_holds_up_no_other) {
    Path path = temporary_file();
    sqlite3 *other = database_open(path.text, &(Error){0});
    sqlite3_exec(other,
                 "CREATE TRIGGER refuse BEFORE INSERT ON results WHEN NEW.place = 3"
                 " BEGIN SELECT RAISE(ABORT, 'refused'); END",
                 NULL, NULL, NULL);
    Store *store = store_start(database_open(path.text, &(Error){0}), NULL);
    for (int players = 3; players > 0; players--) {
        StoreRequest round = round_of(players, players);
        store_add(store, &round);
    }
    assert_false(store_stop(store));
    assert_int_equal(count(other, "SELECT count(*) FROM results"), 2 + 1);
    sqlite3_close(other);
    unlink(path.text);
}

static void assert_refused_untouched(const char *path, const char *cause) {
    Error error;
    Bytes before = {0};
    Bytes after = {0};
    assert_true(file_read(path, 1 << 20, &before, &error));
    assert_null(database_open(path, &error));
    if (!strstr(error.text, cause)) {
        fail_msg("%s", error.text);
    }
    assert_true(file_read(path, 1 << 20, &after, &error));
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.data, after.data, before.size);
    bytes_free(&before);
    bytes_free(&after);
}

TEST(a_foreign_or_newer_database_is_refused_untouched) {
    static const char *const CASES[][2] = {
        {"CREATE TABLE recipes (name)", "not a Snakefold database"},
        {"PRAGMA application_id = 0x536E6B66; PRAGMA user_version = 999", "later release"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Path path = temporary_file();
        sqlite3 *other = NULL;
        sqlite3_open(path.text, &other);
        sqlite3_exec(other, CASES[i][0], NULL, NULL, NULL);
        sqlite3_close(other);
        assert_refused_untouched(path.text, CASES[i][1]);
        unlink(path.text);
    }
}

// With a round, and from version 2 a name and a ban, and from version 3 a player.
static Path old_database(int version) {
    Path path = temporary_file();
    Error error;
    Sql sql = {.error = &error};
    sqlite3_open(path.text, &sql.database);
    for (int i = 0; i < version; i++) {
        sql_script(&sql, MIGRATIONS[i]);
    }
    sql_script(&sql, "PRAGMA application_id = 0x536E6B66; PRAGMA user_version = 1;"
                     "INSERT INTO rounds (id, ended_at, map, mode, seconds, complete)"
                     " VALUES (4, 'then', 'Shift', 'arena', 180, 1),"
                     " (5, 'later', 'Shift', 'arena', 9, 0);"
                     "INSERT INTO results (round_id, place, name, bot, score, kills, deaths,"
                     " longest) VALUES (4, 1, 'Ada', 0, 42, 3, 2, 17)");
    if (version >= 2) {
        sql_script(&sql, "PRAGMA user_version = 2; INSERT INTO names VALUES (1, 'Ada', 'key');"
                         "INSERT INTO bans (who, reason) VALUES ('other', 'rude')");
    }
    if (version >= 3) {
        sql_script(&sql, "PRAGMA user_version = 3; UPDATE results SET player_id = 7;"
                         "INSERT INTO players (id, key, name, score) VALUES (7, 'key', 'Ada', 42)");
    }
    assert_true(sql_finish(&sql));
    sqlite3_close(sql.database);
    return path;
}

TEST(migration_from_each_earlier_version_keeps_everything) {
    for (int version = 1; version <= 3; version++) {
        Error error;
        Path path = old_database(version);
        sqlite3 *database = database_open(path.text, &error);
        assert_non_null(database);
        StoreRequest round = round_of(2, 1);
        assert_true(store_request_run(&round, database, &error));
        store_request_free(&round);
        assert_int_equal(count(database, "PRAGMA user_version"), SCHEMA_VERSION);
        assert_int_equal(count(database, "SELECT count(*) FROM rounds"), 3);
        assert_int_equal(count(database,
                               "SELECT count(*) FROM results JOIN rounds ON id = round_id"
                               " WHERE (ended_at, map, seconds, name, score, kills, deaths,"
                               " longest) = ('then', 'Shift', 180, 'Ada', 42, 3, 2, 17)"),
                         1);
        assert_int_equal(count(database, "SELECT count(*) FROM names, bans"
                                         " WHERE reason = 'rude' AND expires_at IS NULL"),
                         version >= 2);
        assert_int_equal(
            count(database, "SELECT count(*) FROM players JOIN results ON id = player_id"),
            version >= 3);
        assert_int_equal(count(database, "SELECT count(*) FROM mutes"), 0);
        sqlite3_close(database);
        unlink(path.text);
    }
}

TEST(a_damaged_database_is_refused_untouched) {
    enum { PAGE_BYTES = 4096 };
    static const struct {
        long offset;
        const char *cause;
    } CASES[] = {{0, "not a database"}, {PAGE_BYTES, "damaged"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Path path = old_database(2);
        FILE *file = fopen(path.text, "r+");
        fseek(file, CASES[i].offset, SEEK_SET);
        fputs("A cat walked over the disk.", file);
        fclose(file);
        assert_refused_untouched(path.text, CASES[i].cause);
        unlink(path.text);
    }
    Path path = old_database(2);
    assert_int_equal(truncate(path.text, PAGE_BYTES + 100), 0);
    assert_refused_untouched(path.text, "malformed");
    unlink(path.text);
}

RUN_TESTS(cmocka_unit_test(a_write_that_can_never_succeed_holds_up_no_other),
          cmocka_unit_test(migration_from_each_earlier_version_keeps_everything),
          cmocka_unit_test(a_damaged_database_is_refused_untouched),
          cmocka_unit_test(a_full_disk_leaves_no_half_of_a_round),
          cmocka_unit_test(rounds_that_end_while_the_database_is_locked_are_kept),
          cmocka_unit_test(a_foreign_or_newer_database_is_refused_untouched))
