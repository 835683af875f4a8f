#include "store/database.h"

#include "base/alloc.h"
#include "system/files.h"

#include <stdio.h>
#include <string.h>

// "Snkf"
enum { APPLICATION_ID = 0x536E6B66, BUSY_TIMEOUT_MS = 2000, SMALLEST_PAGE_BYTES = 512 };

const char *const MIGRATIONS[] = {
    "CREATE TABLE rounds ("
    " id INTEGER PRIMARY KEY, ended_at TEXT NOT NULL, map TEXT NOT NULL, mode TEXT NOT NULL,"
    " seconds REAL NOT NULL, complete INTEGER NOT NULL);"
    "CREATE TABLE results ("
    " round_id INTEGER NOT NULL REFERENCES rounds, place INTEGER NOT NULL, name TEXT NOT NULL,"
    " bot INTEGER NOT NULL, score INTEGER NOT NULL, kills INTEGER NOT NULL,"
    " deaths INTEGER NOT NULL, longest INTEGER NOT NULL, PRIMARY KEY (round_id, place));",

    "CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL);"
    "CREATE TABLE bans (who TEXT NOT NULL PRIMARY KEY, reason TEXT NOT NULL DEFAULT '');",

    "CREATE TABLE players ("
    " id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,"
    " rounds INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0,"
    " score INTEGER NOT NULL DEFAULT 0, kills INTEGER NOT NULL DEFAULT 0,"
    " deaths INTEGER NOT NULL DEFAULT 0, longest INTEGER NOT NULL DEFAULT 0,"
    " ranked_rounds INTEGER NOT NULL DEFAULT 0, mu REAL, sigma REAL, rating INTEGER,"
    " quests INTEGER NOT NULL DEFAULT 0, quest_moves INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX players_by_rating ON players (rating DESC) WHERE rating IS NOT NULL;"
    "CREATE INDEX players_by_score ON players (score DESC);"
    "CREATE INDEX players_by_quests ON players (quests DESC, quest_moves);"
    "ALTER TABLE rounds ADD COLUMN token INTEGER;"
    "CREATE UNIQUE INDEX rounds_by_token ON rounds (token);"
    "ALTER TABLE results ADD COLUMN player_id INTEGER REFERENCES players;"
    "ALTER TABLE results ADD COLUMN rating_change INTEGER;"
    "CREATE INDEX results_by_player ON results (player_id, round_id) WHERE player_id IS NOT NULL;"
    "CREATE TABLE bests ("
    " player_id INTEGER NOT NULL REFERENCES players, map TEXT NOT NULL, score INTEGER NOT NULL,"
    " PRIMARY KEY (player_id, map));"
    "CREATE INDEX bests_by_map ON bests (map, score DESC);"
    "CREATE TABLE quests ("
    " player_id INTEGER NOT NULL REFERENCES players, quest TEXT NOT NULL, moves INTEGER,"
    " checkpoint TEXT, PRIMARY KEY (player_id, quest));"
    "CREATE TABLE achievements ("
    " player_id INTEGER NOT NULL REFERENCES players, number INTEGER NOT NULL,"
    " earned_at TEXT NOT NULL, PRIMARY KEY (player_id, number));",

    "ALTER TABLE bans ADD COLUMN expires_at TEXT;"
    "CREATE TABLE mutes ("
    " who TEXT NOT NULL PRIMARY KEY, reason TEXT NOT NULL DEFAULT '', expires_at TEXT);",
};

static void refuse(Sql *sql, const char *cause) {
    if (!sql->failed) {
        error_format(sql->error, "%s", cause);
        sql->failed = true;
    }
}

static int read_version(Sql *sql) {
    sql_run(sql,
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_application_id, pragma_user_version",
            "");
    int application = sql_int(sql, 0);
    int version = sql_int(sql, 1);
    bool empty = application == 0 && version == 0 && sql_int(sql, 2) == 0;
    if (!empty && (application != APPLICATION_ID || version < 0)) {
        refuse(sql, "this is not a Snakefold database");
    } else if (version > COUNT_OF(MIGRATIONS)) {
        Error cause;
        error_format(&cause,
                     "the database is version %d, from a later release; this one reads up to %d",
                     version, COUNT_OF(MIGRATIONS));
        refuse(sql, cause.text);
    }
    return version;
}

static void check_for_damage(Sql *sql) {
    if (sql_run(sql, "SELECT replace(quick_check, char(10), ' ') FROM pragma_quick_check(1)", "") &&
        strcmp(sql_text(sql, 0), "ok") != 0) {
        Error cause;
        error_format(&cause, "the database is damaged (%s); restore a backup", sql_text(sql, 0));
        refuse(sql, cause.text);
    }
}

// Another server may have done it since the version was first read.
static void migrate(Sql *sql) {
    sql_script(sql, "BEGIN IMMEDIATE");
    for (int version = read_version(sql); !sql->failed && version < COUNT_OF(MIGRATIONS);
         version++) {
        sql_script(sql, MIGRATIONS[version]);
    }
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, COUNT_OF(MIGRATIONS));
    sql_script(sql, stamp);
}

// Changing to WAL does not wait for a lock by itself, and two local games may start together.
static void use_write_ahead_log(Sql *sql) {
    for (int waited = 0; waited < BUSY_TIMEOUT_MS && !sql->failed &&
                         sqlite3_exec(sql->database, "PRAGMA journal_mode = WAL", NULL, NULL,
                                      NULL) == SQLITE_BUSY;) {
        waited += sqlite3_sleep(10);
    }
    sql_script(sql,
               "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
               " PRAGMA secure_delete = ON");
}

bool database_check_size(const char *path, Error *error) {
    int64_t size = file_size(path);
    return size < 0 || size >= SMALLEST_PAGE_BYTES ||
           FAIL(error, "%s is empty, or cut short", path);
}

sqlite3 *database_open(const char *path, Error *error) {
    Sql sql = {.error = error};
    if (sqlite3_open(path, &sql.database) != SQLITE_OK) {
        refuse(&sql, sqlite3_errmsg(sql.database));
    }
    sqlite3_busy_timeout(sql.database, BUSY_TIMEOUT_MS);
    int version = read_version(&sql);
    check_for_damage(&sql);
    sql_finish(&sql);
    use_write_ahead_log(&sql);
    if (version < COUNT_OF(MIGRATIONS)) {
        migrate(&sql);
    }
    if (!sql_finish(&sql)) {
        error_format(error, "%s: %s", path, error->text);
        // Closing would otherwise fold the log into the file.
        bool has_log = file_size(path_of("%s-wal", path).text) > 0;
        sqlite3_db_config(sql.database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
        sqlite3_close(sql.database);
        return NULL;
    }
    return sql.database;
}
