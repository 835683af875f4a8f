#include "store/sqlite_driver.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

static void check(Sql *sql, bool good) {
    sqlite3 *sqlite = sql->database->sqlite;
    int code = sqlite3_errcode(sqlite);
    if (!good) {
        sql_fail(sql, sqlite3_errmsg(sqlite),
                 code == SQLITE_CONSTRAINT || code == SQLITE_TOOBIG || code == SQLITE_MISMATCH);
    }
}

static void begin(Sql *sql, bool writes) {
    sql_script(sql, writes ? "BEGIN IMMEDIATE" : "BEGIN");
}

// Preparing costs more than running, so the connection keeps its few dozen statements.
static sqlite3_stmt *prepare(Sql *sql, const char *text) {
    sqlite3 *sqlite = sql->database->sqlite;
    sqlite3_stmt *statement = sqlite3_next_stmt(sqlite, NULL);
    while (statement &&
           (sqlite3_stmt_busy(statement) || strcmp(sqlite3_sql(statement), text) != 0)) {
        statement = sqlite3_next_stmt(sqlite, statement);
    }
    check(sql, statement || sqlite3_prepare_v2(sqlite, text, -1, &statement, NULL) == SQLITE_OK);
    return statement;
}

static void start(Sql *sql, const char *text, const SqlValue *values, int count) {
    if (!values) {
        check(sql, sqlite3_exec(sql->database->sqlite, text, NULL, NULL, NULL) == SQLITE_OK);
        return;
    }
    sqlite3_stmt *statement = prepare(sql, text);
    for (int i = 0; statement && i < count; i++) {
        if (values[i].type == 't') {
            sqlite3_bind_text(statement, i + 1, values[i].text, -1, SQLITE_TRANSIENT);
        } else if (values[i].type == 'd') {
            sqlite3_bind_double(statement, i + 1, values[i].real);
        } else {
            sqlite3_bind_int64(statement, i + 1, values[i].integer);
        }
    }
    sql->statement = statement;
}

static bool step(Sql *sql) {
    int result = sqlite3_step(sql->statement);
    check(sql, result == SQLITE_ROW || result == SQLITE_DONE);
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
    static const SqlDriver DRIVER = {
        begin, start, step, drop, read_text, read_real, is_in_transaction, close_connection};
    Database *database = alloc_zeroed(1, sizeof *database);
    database->driver = &DRIVER;
    sqlite3_open_v2(path, &database->sqlite, flags, NULL);
    return database;
}
