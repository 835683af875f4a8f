#include "store/database.h"

#include "base/alloc.h"
#include "store/schema.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/log.h"
#include "system/signals.h"
#include "system/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The application's id spells "Snkf".
enum { APPLICATION_ID = 0x536E6B66, SMALLEST_PAGE_BYTES = 512, STEPS_PER_LOOK = 100000 };
#define PROGRESS_INTERVAL (2 * SECOND)

static void fail_with_last_error(Sql *sql) {
    sqlite3 *sqlite = sql->database->sqlite;
    int code = sqlite3_errcode(sqlite);
    bool is_permanent =
        code == SQLITE_CONSTRAINT || code == SQLITE_TOOBIG || code == SQLITE_MISMATCH;
    sql_fail(sql, sqlite3_errmsg(sqlite), is_permanent);
}

static void begin(Sql *sql, bool writes) {
    sql_script(sql, writes ? "BEGIN IMMEDIATE" : "BEGIN");
}

// Preparing costs more than running, so the connection keeps its few dozen statements.
static sqlite3_stmt *prepare(Sql *sql, const char *text) {
    sqlite3 *sqlite = sql->database->sqlite;
    for (sqlite3_stmt *kept = sqlite3_next_stmt(sqlite, NULL); kept;
         kept = sqlite3_next_stmt(sqlite, kept)) {
        if (!sqlite3_stmt_busy(kept) && strcmp(sqlite3_sql(kept), text) == 0) {
            return kept;
        }
    }
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(sqlite, text, -1, &statement, NULL) != SQLITE_OK) {
        fail_with_last_error(sql);
    }
    return statement;
}

static void start(Sql *sql, const char *text, const SqlValue *values, int count) {
    if (!values) {
        if (sqlite3_exec(sql->database->sqlite, text, NULL, NULL, NULL) != SQLITE_OK) {
            fail_with_last_error(sql);
        }
        return;
    }
    sqlite3_stmt *statement = prepare(sql, text);
    if (!statement) {
        return;
    }
    for (int i = 0; i < count; i++) {
        if (values[i].type == SQL_TEXT) {
            sqlite3_bind_text(statement, i + 1, values[i].text, -1, SQLITE_TRANSIENT);
        } else if (values[i].type == SQL_REAL) {
            sqlite3_bind_double(statement, i + 1, values[i].real);
        } else {
            sqlite3_bind_int64(statement, i + 1, values[i].integer);
        }
    }
    sql->statement = statement;
}

static bool step(Sql *sql) {
    int result = sqlite3_step(sql->statement);
    if (result != SQLITE_ROW && result != SQLITE_DONE) {
        fail_with_last_error(sql);
    }
    sql->changes = sqlite3_changes(sql->database->sqlite);
    return result == SQLITE_ROW;
}

static void drop(Sql *sql) {
    sqlite3_reset(sql->statement);
}

static const char *read_text(const Sql *sql, int column) {
    return (const char *)sqlite3_column_text(sql->statement, column);
}

static double read_real(const Sql *sql, int column) {
    return sqlite3_column_double(sql->statement, column);
}

static bool is_in_transaction(const Database *database) {
    return !sqlite3_get_autocommit(database->sqlite);
}

static void close_connection(Database *database) {
    while (database->sqlite && sqlite3_next_stmt(database->sqlite, NULL)) {
        sqlite3_finalize(sqlite3_next_stmt(database->sqlite, NULL));
    }
    sqlite3_close(database->sqlite);
    free(database);
}

Database *sqlite_connect(const char *path, int flags) {
    static const SqlDriver DRIVER = {.begin = begin,
                                     .start = start,
                                     .step = step,
                                     .drop = drop,
                                     .text = read_text,
                                     .real = read_real,
                                     .is_in_transaction = is_in_transaction,
                                     .close = close_connection};
    Database *database = alloc_zeroed(1, sizeof *database);
    database->driver = &DRIVER;
    sqlite3_open_v2(path, &database->sqlite, flags, NULL);
    return database;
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
    bool has_row =
        sql_run(sql, "SELECT replace(quick_check, char(10), ' ') FROM pragma_quick_check(1)", "");
    if (has_row && strcmp(sql_text(sql, 0), "ok") != 0) {
        Error cause;
        error_format(&cause, "the database is damaged (%s); restore a backup", sql_text(sql, 0));
        sql_fail(sql, cause.text, true);
    }
}

typedef struct {
    // This comes first, as it is the task's result.
    Error damage;
    Path path;
} BackgroundCheck;

static void check_in_background(void *data) {
    BackgroundCheck *check = data;
    Sql sql = {.database = sqlite_connect(check->path.text, SQLITE_OPEN_READONLY),
               .error = &check->damage};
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
    for (int version = read_version(sql); version < SCHEMA_VERSION; version++) {
        // The version of a foreign file may be negative.
        if (sql->failed) {
            return;
        }
        sql_script(sql, MIGRATIONS[version]);
    }
    Text stamp = text_of("PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                         SCHEMA_VERSION);
    sql_script(sql, stamp.text);
}

// Changing to WAL does not wait for a lock by itself, and two local games may start together.
static void use_write_ahead_log(Sql *sql) {
    if (sql->failed) {
        return;
    }
    int waited_ms = 0;
    while (waited_ms < DATABASE_BUSY_TIMEOUT_MS) {
        int code =
            sqlite3_exec(sql->database->sqlite, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
        if (code != SQLITE_BUSY) {
            break;
        }
        waited_ms += sqlite3_sleep(10);
    }
    sql_script(sql,
               "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
               " PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216");
    // The log's file is made at the first read, and from then on its absence is a fault.
    sql_script(sql, "SELECT count(*) FROM sqlite_schema");
}

bool database_check_size(const char *path, Error *error) {
    int64_t size = file_size(path);
    if (size >= 0 && size < SMALLEST_PAGE_BYTES) {
        return FAIL(error, "%s is empty, or cut short", path);
    }
    return true;
}

bool database_copy(Database *database, const char *path, Error *error) {
    Path draft = path_of_draft(path);
    int descriptor = mkostemp(draft.text, O_CLOEXEC);
    if (descriptor < 0) {
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    }
    Sql sql = {.database = database, .error = error};
    sql_run(&sql, "VACUUM INTO ?", "t", draft.text);
    bool copied = sql_finish(&sql);
    if (copied && (fsync(descriptor) != 0 || rename(draft.text, path) != 0)) {
        copied = FAIL(error, "cannot write %s: %s", path, strerror(errno));
    }
    close(descriptor);
    unlink(draft.text);
    directory_sync(path_folder(path).text);
    return copied;
}

// The release that wrote the file cannot open it once it is migrated.
static void keep_copy(Sql *sql, const char *path, int version) {
    if (sql->failed) {
        return;
    }
    Path folder = path_of("%s/before-upgrade-from-%d", path_folder(path).text, version);
    Path copy = path_of("%s/snakefold.db", folder.text);
    Error cause;
    if (directory_create(folder.text, &cause) && database_copy(sql->database, copy.text, &cause)) {
        log_line("the database as it was before this upgrade is in %s", copy.text);
    } else {
        error_format(&cause, "it is not upgraded, since no copy can be kept: %s", cause.text);
        sql_fail(sql, cause.text, true);
    }
}

static Database *open_file(const char *path, bool keeps_copy, Task **check, Error *error) {
    Sql sql = {.database = sqlite_connect(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE),
               .error = error};
    sqlite3 *sqlite = sql.database->sqlite;
    if (sqlite3_errcode(sqlite) != SQLITE_OK) {
        sql_fail(&sql, sqlite3_errmsg(sqlite), true);
    }
    sqlite3_busy_timeout(sqlite, DATABASE_BUSY_TIMEOUT_MS);
    schema_add_functions(sqlite);
    Progress progress = {
        .doing = "checking the database", .started = clock_now(), .last_logged = clock_now()};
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
        if (keeps_copy && version > 0) {
            keep_copy(&sql, path, version);
        }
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
    return open_file(path, false, NULL, error);
}

Database *database_open_state(const char *path, Task **check, Error *error) {
    return open_file(path, true, check, error);
}
