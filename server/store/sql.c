#include "store/sql.h"

#include "base/alloc.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static bool check(Sql *sql, bool good) {
    if (!good && !sql->failed) {
        error_format(sql->error, "%s", sqlite3_errmsg(sql->database));
        int code = sqlite3_errcode(sql->database);
        sql->failure_is_permanent =
            code == SQLITE_CONSTRAINT || code == SQLITE_TOOBIG || code == SQLITE_MISMATCH;
        sql->failed = true;
    }
    return !sql->failed;
}

static void drop_statement(Sql *sql) {
    sqlite3_finalize(sql->statement);
    sql->statement = NULL;
}

bool sql_run(Sql *sql, const char *text, const char *types, ...) {
    drop_statement(sql);
    if (sql->failed || !check(sql, sqlite3_prepare_v2(sql->database, text, -1, &sql->statement,
                                                      NULL) == SQLITE_OK)) {
        return false;
    }
    va_list values;
    va_start(values, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 't') {
            sqlite3_bind_text(sql->statement, i + 1, va_arg(values, const char *), -1,
                              SQLITE_TRANSIENT);
        } else if (types[i] == 'd') {
            sqlite3_bind_double(sql->statement, i + 1, va_arg(values, double));
        } else if (types[i] == 'l') {
            sqlite3_bind_int64(sql->statement, i + 1, va_arg(values, int64_t));
        } else {
            sqlite3_bind_int(sql->statement, i + 1, va_arg(values, int));
        }
    }
    va_end(values);
    return sql_next_row(sql);
}

bool sql_next_row(Sql *sql) {
    int result = sql->statement ? sqlite3_step(sql->statement) : SQLITE_DONE;
    if (result != SQLITE_ROW) {
        check(sql, result == SQLITE_DONE);
        drop_statement(sql);
    }
    return result == SQLITE_ROW;
}

void sql_script(Sql *sql, const char *text) {
    drop_statement(sql);
    check(sql, sql->failed || sqlite3_exec(sql->database, text, NULL, NULL, NULL) == SQLITE_OK);
}

int sql_int(const Sql *sql, int column) {
    return sql->statement ? sqlite3_column_int(sql->statement, column) : 0;
}

double sql_double(const Sql *sql, int column) {
    return sql->statement ? sqlite3_column_double(sql->statement, column) : 0;
}

const char *sql_text(const Sql *sql, int column) {
    const unsigned char *text = sql->statement ? sqlite3_column_text(sql->statement, column) : NULL;
    return text ? (const char *)text : "";
}

void sql_take_text(Sql *sql, char **text) {
    free(*text);
    *text = sql_text(sql, 0)[0] ? alloc_text(sql_text(sql, 0)) : NULL;
    sql_next_row(sql);
}

bool sql_finish(Sql *sql) {
    drop_statement(sql);
    if (!sqlite3_get_autocommit(sql->database)) {
        sql_script(sql, "COMMIT");
    }
    // A full disk may have ended the transaction already.
    if (!sqlite3_get_autocommit(sql->database)) {
        sqlite3_exec(sql->database, "ROLLBACK", NULL, NULL, NULL);
    }
    return !sql->failed;
}
