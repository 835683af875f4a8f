#include "store/sql.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void database_close(Database *database) {
    if (database) {
        database->driver->close(database);
    }
}

void sql_fail(Sql *sql, const char *cause, bool is_permanent) {
    if (!sql->failed) {
        error_format(sql->error, "%s", cause);
        sql->failure_is_permanent = is_permanent;
        sql->failed = true;
    }
}

static void drop_statement(Sql *sql) {
    sql->database->driver->drop(sql);
    sql->statement = NULL;
}

void sql_begin(Sql *sql, bool writes) {
    sql->database->driver->begin(sql, writes);
}

bool sql_run(Sql *sql, const char *text, const char *types, ...) {
    int count = (int)strlen(types);
    assert(count <= SQL_MOST_PARAMETERS);
    SqlValue values[SQL_MOST_PARAMETERS];
    va_list given;
    va_start(given, types);
    for (int i = 0; i < count; i++) {
        if (types[i] == 't') {
            values[i] = (SqlValue){.type = SQL_TEXT, .text = va_arg(given, const char *)};
        } else if (types[i] == 'd') {
            values[i] = (SqlValue){.type = SQL_REAL, .real = va_arg(given, double)};
        } else if (types[i] == 'l') {
            values[i] = (SqlValue){.type = SQL_INTEGER, .integer = va_arg(given, int64_t)};
        } else {
            assert(types[i] == 'i');
            values[i] = (SqlValue){.type = SQL_INTEGER, .integer = va_arg(given, int)};
        }
    }
    va_end(given);
    return sql_run_values(sql, text, values, count);
}

bool sql_run_values(Sql *sql, const char *text, const SqlValue *values, int count) {
    assert(count <= SQL_MOST_PARAMETERS);
    drop_statement(sql);
    sql->changes = 0;
    if (!sql->failed) {
        sql->database->driver->start(sql, text, values, count);
    }
    return sql_next_row(sql);
}

bool sql_next_row(Sql *sql) {
    if (sql->statement && !sql->failed && sql->database->driver->step(sql)) {
        return true;
    }
    drop_statement(sql);
    return false;
}

void sql_script(Sql *sql, const char *text) {
    drop_statement(sql);
    if (!sql->failed) {
        sql->database->driver->start(sql, text, NULL, 0);
    }
    drop_statement(sql);
}

int sql_int(const Sql *sql, int column) {
    return (int)sql_int64(sql, column);
}

int64_t sql_int64(const Sql *sql, int column) {
    return strtoll(sql_text(sql, column), NULL, 10);
}

double sql_double(const Sql *sql, int column) {
    return sql->statement ? sql->database->driver->real(sql, column) : 0;
}

const char *sql_text(const Sql *sql, int column) {
    const char *text = sql->statement ? sql->database->driver->text(sql, column) : NULL;
    return text ? text : "";
}

void sql_take_text(Sql *sql, char **text) {
    free(*text);
    const char *column = sql_text(sql, 0);
    *text = column[0] ? alloc_text(column) : NULL;
    sql_next_row(sql);
}

bool sql_finish(Sql *sql) {
    const SqlDriver *driver = sql->database->driver;
    drop_statement(sql);
    if (driver->is_in_transaction(sql->database)) {
        sql_script(sql, "COMMIT");
    }
    // A full disk may have ended the transaction already.
    if (driver->is_in_transaction(sql->database)) {
        Error ignored;
        sql_script(&(Sql){.database = sql->database, .error = &ignored}, "ROLLBACK");
    }
    return !sql->failed;
}
