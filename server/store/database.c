#include "store/database.h"

#include "store/schema.h"
#include "store/sqlite_driver.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/log.h"
#include "system/signals.h"

#include <stdio.h>
#include <string.h>

// "Snkf"
enum { APPLICATION_ID = 0x536E6B66, SMALLEST_PAGE_BYTES = 512, STEPS_PER_LOOK = 100000 };
#define PROGRESS_INTERVAL (2 * SECOND)

static int read_version(Sql *sql) {
    sql_run(sql,
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_application_id, pragma_user_version",
            "");
    int application = sql_int(sql, 0);
    int version = sql_int(sql, 1);
    bool empty = application == 0 && version == 0 && sql_int(sql, 2) == 0;
    if (!empty && (application != APPLICATION_ID || version < 0)) {
        sql_fail(sql, "this is not a Snakefold database", true);
    } else if (version > SCHEMA_VERSION) {
        Error cause;
        error_format(&cause,
                     "the database is version %d, from a later release; this one reads up to %d",
                     version, SCHEMA_VERSION);
        sql_fail(sql, cause.text, true);
    }
    return version;
}

static void check_for_damage(Sql *sql) {
    if (sql_run(sql, "SELECT replace(quick_check, char(10), ' ') FROM pragma_quick_check(1)", "") &&
        strcmp(sql_text(sql, 0), "ok") != 0) {
        Error cause;
        error_format(&cause, "the database is damaged (%s); restore a backup", sql_text(sql, 0));
        sql_fail(sql, cause.text, true);
    }
}

typedef struct {
    // First, as it is the task's result.
    Error damage;
    Path path;
} BackgroundCheck;

static void check_in_background(void *data) {
    BackgroundCheck *check = data;
    Sql sql = {sqlite_connect(check->path.text, SQLITE_OPEN_READONLY), &check->damage};
    sqlite3_busy_timeout(sql.database->sqlite, DATABASE_BUSY_TIMEOUT_MS);
    check_for_damage(&sql);
    if (!sql_finish(&sql)) {
        error_format(&check->damage, "%s: %s", check->path.text, check->damage.text);
    }
    database_close(sql.database);
}

typedef struct {
    const char *doing;
    Nanos started;
    Nanos last_logged;
} Progress;

// Returns whether to give up.
static int report_progress(void *data) {
    Progress *progress = data;
    Nanos now = clock_now();
    if (now - progress->last_logged > PROGRESS_INTERVAL) {
        progress->last_logged = now;
        log_line("%s: %d s so far", progress->doing, (int)((now - progress->started) / SECOND));
    }
    return signals_stop_is_pending();
}

// Another server may have done it since the version was first read.
static void migrate(Sql *sql) {
    sql_script(sql, "BEGIN IMMEDIATE");
    for (int version = read_version(sql); !sql->failed && version < SCHEMA_VERSION; version++) {
        sql_script(sql, MIGRATIONS[version]);
    }
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, SCHEMA_VERSION);
    sql_script(sql, stamp);
}

// Changing to WAL does not wait for a lock by itself, and two local games may start together.
static void use_write_ahead_log(Sql *sql) {
    for (int waited = 0; waited < DATABASE_BUSY_TIMEOUT_MS && !sql->failed &&
                         sqlite3_exec(sql->database->sqlite, "PRAGMA journal_mode = WAL", NULL,
                                      NULL, NULL) == SQLITE_BUSY;) {
        waited += sqlite3_sleep(10);
    }
    sql_script(sql,
               "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
               " PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216");
}

bool database_check_size(const char *path, Error *error) {
    int64_t size = file_size(path);
    return size < 0 || size >= SMALLEST_PAGE_BYTES ||
           FAIL(error, "%s is empty, or cut short", path);
}

Database *database_open_promptly(const char *path, Task **check, Error *error) {
    Sql sql = {sqlite_connect(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE), error};
    sqlite3 *sqlite = sql.database->sqlite;
    if (sqlite3_errcode(sqlite) != SQLITE_OK) {
        sql_fail(&sql, sqlite3_errmsg(sqlite), true);
    }
    sqlite3_busy_timeout(sqlite, DATABASE_BUSY_TIMEOUT_MS);
    schema_add_functions(sqlite);
    Progress progress = {"checking the database", clock_now(), clock_now()};
    sqlite3_progress_handler(sqlite, STEPS_PER_LOOK, report_progress, &progress);
    int version = read_version(&sql);
    bool checks_later =
        check && version == SCHEMA_VERSION && file_size(path) > DATABASE_SMALL_BYTES;
    if (!checks_later) {
        check_for_damage(&sql);
    }
    sql_finish(&sql);
    use_write_ahead_log(&sql);
    if (version < SCHEMA_VERSION) {
        progress.doing = "upgrading the database";
        migrate(&sql);
    }
    sqlite3_progress_handler(sqlite, 0, NULL, NULL);
    if (!sql_finish(&sql)) {
        error_format(error, "%s: %s", path, error->text);
        // Closing would otherwise fold the log into the file.
        bool has_log = file_size(path_of("%s-wal", path).text) > 0;
        sqlite3_db_config(sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
        database_close(sql.database);
        return NULL;
    }
    if (checks_later) {
        BackgroundCheck later = {.path = path_of("%s", path)};
        *check = task_start(check_in_background, NULL, &later, sizeof later);
    }
    return sql.database;
}

Database *database_open(const char *path, Error *error) {
    return database_open_promptly(path, NULL, error);
}
