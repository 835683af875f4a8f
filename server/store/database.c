#include "store/database.h"

#include "base/alloc.h"

#include <stdio.h>

// "Snkf"
enum { APPLICATION_ID = 0x536E6B66, BUSY_TIMEOUT_MS = 2000 };

// Entry N takes a database from version N to N + 1. A released entry never changes.
static const char *const MIGRATIONS[] = {
    "CREATE TABLE rounds ("
    " id INTEGER PRIMARY KEY, ended_at TEXT NOT NULL, map TEXT NOT NULL, mode TEXT NOT NULL,"
    " seconds REAL NOT NULL, complete INTEGER NOT NULL);"
    "CREATE TABLE results ("
    " round_id INTEGER NOT NULL REFERENCES rounds, place INTEGER NOT NULL, name TEXT NOT NULL,"
    " bot INTEGER NOT NULL, score INTEGER NOT NULL, kills INTEGER NOT NULL,"
    " deaths INTEGER NOT NULL, longest INTEGER NOT NULL, PRIMARY KEY (round_id, place));",

    "CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL);"
    "CREATE TABLE bans (who TEXT NOT NULL PRIMARY KEY, reason TEXT NOT NULL DEFAULT '');",
};

static bool succeeded(sqlite3 *database, bool good, Error *error) {
    return good || FAIL(error, "%s", sqlite3_errmsg(database));
}

static bool execute(sqlite3 *database, const char *sql, Error *error) {
    return succeeded(database, sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK, error);
}

static bool prepare(sqlite3 *database, const char *sql, sqlite3_stmt **statement, Error *error) {
    return succeeded(database, sqlite3_prepare_v2(database, sql, -1, statement, NULL) == SQLITE_OK,
                     error);
}

static bool query_int(sqlite3 *database, const char *sql, int *value, Error *error) {
    sqlite3_stmt *query = NULL;
    bool good = prepare(database, sql, &query, error) &&
                succeeded(database, sqlite3_step(query) == SQLITE_ROW, error);
    *value = good ? sqlite3_column_int(query, 0) : 0;
    sqlite3_finalize(query);
    return good;
}

// A full disk may have ended the transaction already.
static bool end_transaction(sqlite3 *database, bool good, Error *error) {
    good = good && execute(database, "COMMIT", error);
    if (!sqlite3_get_autocommit(database)) {
        sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    }
    return good;
}

static bool read_version(sqlite3 *database, int *version, Error *error) {
    int application = 0;
    int tables = 0;
    if (!query_int(database, "PRAGMA application_id", &application, error) ||
        !query_int(database, "PRAGMA user_version", version, error) ||
        !query_int(database, "SELECT count(*) FROM sqlite_schema", &tables, error)) {
        return false;
    }
    bool empty = application == 0 && *version == 0 && tables == 0;
    if (!empty && (application != APPLICATION_ID || *version < 0)) {
        return FAIL(error, "this is not a Snakefold database");
    }
    return *version <= COUNT_OF(MIGRATIONS) ||
           FAIL(error, "the database is version %d, from a later release; this one reads up to %d",
                *version, COUNT_OF(MIGRATIONS));
}

static bool migrate_from(sqlite3 *database, int version, Error *error) {
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, version + 1);
    return end_transaction(database,
                           execute(database, "BEGIN IMMEDIATE", error) &&
                               execute(database, MIGRATIONS[version], error) &&
                               execute(database, stamp, error),
                           error);
}

sqlite3 *database_open(const char *path, Error *error) {
    sqlite3 *database = NULL;
    int version = 0;
    bool opened = sqlite3_open(path, &database) == SQLITE_OK;
    sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS);
    bool good = succeeded(database, opened, error) && read_version(database, &version, error) &&
                execute(database,
                        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                        "PRAGMA foreign_keys = ON",
                        error);
    for (; good && version < COUNT_OF(MIGRATIONS); version++) {
        good = migrate_from(database, version, error);
    }
    if (!good) {
        error_format(error, "%s: %s", path, error->text);
        sqlite3_close(database);
        return NULL;
    }
    return database;
}

static bool insert_round(sqlite3 *database, const RoundResult *round, Error *error) {
    sqlite3_stmt *insert = NULL;
    if (!prepare(database,
                 "INSERT INTO rounds (ended_at, map, mode, seconds, complete)"
                 " VALUES (strftime('%Y-%m-%dT%H:%M:%SZ', ?, 'unixepoch'), ?, 'arena', ?, ?)",
                 &insert, error)) {
        return false;
    }
    sqlite3_bind_int64(insert, 1, round->ended_unix);
    sqlite3_bind_text(insert, 2, round->map, -1, SQLITE_STATIC);
    sqlite3_bind_double(insert, 3, (double)round->ticks / TICKS_PER_SECOND);
    sqlite3_bind_int(insert, 4, round->complete);
    bool good = succeeded(database, sqlite3_step(insert) == SQLITE_DONE, error);
    sqlite3_finalize(insert);
    return good;
}

static bool insert_results(sqlite3 *database, const RoundResult *round, Error *error) {
    sqlite3_int64 round_id = sqlite3_last_insert_rowid(database);
    sqlite3_stmt *insert = NULL;
    bool good = prepare(database,
                        "INSERT INTO results (round_id, place, name, bot, score, kills, deaths,"
                        " longest) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        &insert, error);
    for (int i = 0; good && i < round->player_count; i++) {
        const Player *player = &round->players[i];
        sqlite3_bind_int64(insert, 1, round_id);
        sqlite3_bind_int(insert, 2, i + 1);
        sqlite3_bind_text(insert, 3, player->profile.name, -1, SQLITE_STATIC);
        sqlite3_bind_int(insert, 4, player->profile.bot);
        sqlite3_bind_int(insert, 5, player->tally.score);
        sqlite3_bind_int(insert, 6, player->tally.kills);
        sqlite3_bind_int(insert, 7, player->tally.deaths);
        sqlite3_bind_int(insert, 8, player->tally.longest);
        good = succeeded(database, sqlite3_step(insert) == SQLITE_DONE, error);
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    return good;
}

bool database_write_round(sqlite3 *database, const RoundResult *round, Error *error) {
    return end_transaction(database,
                           execute(database, "BEGIN IMMEDIATE", error) &&
                               insert_round(database, round, error) &&
                               insert_results(database, round, error),
                           error);
}

bool database_write_name(sqlite3 *database, const char *name, const Key *owner, Error *error) {
    sqlite3_stmt *insert = NULL;
    if (!prepare(database, "INSERT INTO names (name, key) VALUES (?, ?)", &insert, error)) {
        return false;
    }
    KeyText key = key_text(owner);
    sqlite3_bind_text(insert, 1, name, -1, SQLITE_STATIC);
    sqlite3_bind_text(insert, 2, key.text, -1, SQLITE_STATIC);
    bool good = succeeded(database, sqlite3_step(insert) == SQLITE_DONE, error);
    sqlite3_finalize(insert);
    return good;
}

static bool read_rows(sqlite3 *database, const char *sql, RowTaker take, void *context,
                      Error *error) {
    sqlite3_stmt *query = NULL;
    if (!prepare(database, sql, &query, error)) {
        return false;
    }
    int result = SQLITE_ROW;
    while ((result = sqlite3_step(query)) == SQLITE_ROW) {
        take(context, (const char *)sqlite3_column_text(query, 0),
             (const char *)sqlite3_column_text(query, 1));
    }
    bool good = succeeded(database, result == SQLITE_DONE, error);
    sqlite3_finalize(query);
    return good;
}

bool database_read_names(sqlite3 *database, RowTaker take, void *context, Error *error) {
    return read_rows(database, "SELECT name, key FROM names ORDER BY id", take, context, error);
}

bool database_read_bans(sqlite3 *database, RowTaker take, void *context, Error *error) {
    return read_rows(database, "SELECT lower(trim(who)), reason FROM bans", take, context, error);
}
