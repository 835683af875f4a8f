// The database takes all of a round or none, and is never harmed.
#include "store/database.h"
#include "store/schema.h"
#include "store/store.h"
#include "support/any_database.h"
#include "support/fixtures.h"
#include "system/files.h"
#include "system/text.h"

#include <unistd.h>

static const char HOSTILE_NAME[] = "'); DROP TABLE results; --";

static StoreRequest round_of(int players, int token) {
    StoreRequest request = {
        .kind = SAVE_ROUND,
        .save_round = {.mode = MODE_ARENA,
                       .map = "Test",
                       .token = token,
                       .complete = true,
                       .finishers = alloc_zeroed((size_t)players, sizeof(Finisher)),
                       .count = players}};
    for (int i = 0; i < players; i++) {
        snprintf(request.save_round.finishers[i].player.profile.name, NAME_CAPACITY, "%s",
                 HOSTILE_NAME);
    }
    return request;
}

static int count(Database *database, const char *sql) {
    Sql query = {database, &(Error){""}};
    assert_true(sql_run(&query, sql, "t", HOSTILE_NAME));
    int rows = sql_int(&query, 0);
    sql_next_row(&query);
    return rows;
}

static Path temporary_file(void) {
    Path path = path_of("%s/snakefold-test-XXXXXX", P_tmpdir);
    close(mkstemp(path.text));
    return path;
}

TEST(a_full_disk_leaves_no_half_of_a_round) {
    Error error;
    Database *database = database_open(":memory:", &error);
    StoreRequest round = round_of(2000, 1);
    sqlite3_exec(database->sqlite, "PRAGMA max_page_count = 30", NULL, NULL, NULL);
    assert_false(store_request_run(&round, database, &error));
    assert_non_null(strstr(error.text, "full"));
    assert_int_equal(count(database, "SELECT count(*) FROM rounds"), 0);
    sqlite3_exec(database->sqlite, "PRAGMA max_page_count = 10000", NULL, NULL, NULL);
    assert_true(store_request_run(&round, database, &error));
    assert_int_equal(count(database, "SELECT count(*) FROM results WHERE name = ?"), 2000);
    store_request_free(&round);
    database_close(database);
}

TEST(rounds_that_end_while_the_database_is_locked_are_kept) {
    Error error;
    Path path = temporary_file();
    Store *store = store_start(any_database_open_named(path.text), NULL);
    Database *other = any_database_open_named(path.text);
    Sql holder = {other, &error};
    sql_script(&holder, other->sqlite ? "BEGIN IMMEDIATE" : "BEGIN; LOCK rounds");
    for (int i = 0; i < 3; i++) {
        StoreRequest round = round_of(2, i);
        store_add(store, &round);
    }
    while (store_errors(store) == 0) {
        usleep(1000);
    }
    assert_true(store_is_failing(store));
    assert_int_equal(store_outstanding(store), 3);
    assert_true(sql_finish(&holder));
    assert_true(store_stop(store));
    assert_int_equal(count(other, "SELECT count(*) FROM results"), 6);
    database_close(other);
    unlink(path.text);
}

TEST(a_write_that_can_never_succeed_holds_up_no_other) {
    Path path = temporary_file();
    Database *other = any_database_open_named(path.text);
    sql_script(&(Sql){other, &(Error){""}},
               other->sqlite ? "CREATE TRIGGER refuse BEFORE INSERT ON results WHEN NEW.place = 3"
                               " BEGIN SELECT RAISE(ABORT, 'refused'); END"
                             : "ALTER TABLE results ADD CHECK (place < 3)");
    Store *store = store_start(any_database_open_named(path.text), NULL);
    for (int players = 3; players > 0; players--) {
        StoreRequest round = round_of(players, players);
        store_add(store, &round);
    }
    assert_false(store_stop(store));
    assert_int_equal(count(other, "SELECT count(*) FROM results"), 2 + 1);
    database_close(other);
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
        Database *other = sqlite_connect(path.text, SQLITE_OPEN_READWRITE);
        sqlite3_exec(other->sqlite, CASES[i][0], NULL, NULL, NULL);
        database_close(other);
        assert_refused_untouched(path.text, CASES[i][1]);
        unlink(path.text);
    }
}

// With a round, and from version 2 a name and a ban, and from version 3 a player.
static Path old_database(int version) {
    Path path = temporary_file();
    Error error;
    Sql sql = {sqlite_connect(path.text, SQLITE_OPEN_READWRITE), &error};
    schema_add_functions(sql.database->sqlite);
    for (int i = 0; i < version; i++) {
        sql_script(&sql, MIGRATIONS[i]);
    }
    sql_script(&sql, "PRAGMA application_id = 0x536E6B66;"
                     "INSERT INTO rounds (id, ended_at, map, mode, seconds, complete)"
                     " VALUES (4, 'then', 'Shift', 'arena', 180, 1),"
                     " (5, 'later', 'Shift', 'arena', 9, 0);"
                     "INSERT INTO results (round_id, place, name, bot, score, kills, deaths,"
                     " longest) VALUES (4, 1, 'Ada', 0, 42, 3, 2, 17)");
    if (version >= 2) {
        sql_script(&sql, "INSERT INTO names (id, name, key) VALUES (1, 'Ada', 'key');"
                         "INSERT INTO bans (who, reason) VALUES ('other', 'rude')");
    }
    if (version >= 3) {
        sql_script(&sql, "UPDATE results SET player_id = 7;"
                         "INSERT INTO players (id, key, name, score) VALUES (7, 'key', 'Ada', 42)");
    }
    sql_script(&sql, text_of("PRAGMA user_version = %d", version).text);
    assert_true(sql_finish(&sql));
    database_close(sql.database);
    return path;
}

TEST(migration_from_each_earlier_version_keeps_everything) {
    for (int version = 1; version < SCHEMA_VERSION; version++) {
        Error error;
        Path path = old_database(version);
        Database *database = database_open(path.text, &error);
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
        assert_int_equal(count(database, "SELECT count(*) FROM counters"), 0);
        database_close(database);
        unlink(path.text);
    }
}

static void undo_latest_migration(Sql *sql) {
    sql_script(sql, "DROP TABLE counters; DROP TABLE days; ALTER TABLE quests DROP COLUMN helped;"
                    "ALTER TABLE quests DROP COLUMN help_taken");
    sql_script(sql, sql->database->sqlite ? "DROP TABLE rooms; PRAGMA user_version = 5"
                                          : "DELETE FROM snakefold_migrations WHERE version > 4");
}

TEST(a_name_from_an_earlier_release_is_safe_from_the_newer_look_alikes) {
    Path path = old_database(5);
    Sql sql = {.database = any_database_open_named(path.text), .error = &(Error){.text = ""}};
    undo_latest_migration(&sql);
    // The last two look alike only now.
    static const char *const NAMES[] = {"\u0280\u1D0Fy", "max", "\u1D0Dax"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        sql_run(&sql, "INSERT INTO names (name, key, skeleton) VALUES (?1, ?2, ?1)", "tt", NAMES[i],
                key_text(&(Key){{(uint8_t)(7 + i)}}).text);
    }
    assert_true(sql_finish(&sql));
    database_close(sql.database);
    Database *database = any_database_open_named(path.text);
    StoreRequest read = {.kind = READ_ARRIVAL, .read_arrival.player.name = "Roy"};
    assert_true(store_request_run(&read, database, &(Error){0}));
    assert_int_equal(read.read_arrival.result.name_owner.key.bytes[0], 7);
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        read.read_arrival.player = named_key_of(&(Key){0}, NAMES[i]);
        assert_true(store_request_run(&read, database, &(Error){0}));
        assert_int_equal(read.read_arrival.result.name_owner.key.bytes[0], 7 + i);
    }
    database_close(database);
    unlink(path.text);
}

TEST(a_database_from_before_counters_gains_them_and_keeps_its_rounds) {
    Path path = temporary_file();
    Error error;
    Database *database = any_database_open_named(path.text);
    StoreRequest round = round_of(2, 1);
    assert_true(store_request_run(&round, database, &error));
    store_request_free(&round);
    Sql sql = {.database = database, .error = &error};
    undo_latest_migration(&sql);
    assert_true(sql_finish(&sql));
    database_close(database);

    database = any_database_open_named(path.text);
    assert_int_equal(count(database, "SELECT count(*) FROM counters"), 0);
    assert_int_equal(count(database, "SELECT count(*) FROM results WHERE name = ?"), 2);
    database_close(database);
    unlink(path.text);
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

RUN_TESTS(cmocka_unit_test(a_name_from_an_earlier_release_is_safe_from_the_newer_look_alikes),
          cmocka_unit_test(a_write_that_can_never_succeed_holds_up_no_other),
          cmocka_unit_test(migration_from_each_earlier_version_keeps_everything),
          cmocka_unit_test(a_database_from_before_counters_gains_them_and_keeps_its_rounds),
          cmocka_unit_test(a_damaged_database_is_refused_untouched),
          cmocka_unit_test(a_full_disk_leaves_no_half_of_a_round),
          cmocka_unit_test(rounds_that_end_while_the_database_is_locked_are_kept),
          cmocka_unit_test(a_foreign_or_newer_database_is_refused_untouched))
