#include "store/sql.h"

#include "base/alloc.h"

#include <stdarg.h>
#include <stdlib.h>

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
    SqlValue values[SQL_MOST_PARAMETERS];
    int count = 0;
    va_list given;
    va_start(given, types);
    for (; types[count]; count++) {
        char type = types[count];
        SqlValue *value = &values[count];
        *value = (SqlValue){type};
        value->text = type == 't' ? va_arg(given, const char *) : NULL;
        value->real = type == 'd' ? va_arg(given, double) : 0;
        value->integer = type == 'i' ? va_arg(given, int) : 0;
        value->integer += type == 'l' ? va_arg(given, int64_t) : 0;
    }
    va_end(given);
    drop_statement(sql);
    sql->changes = 0;
    if (!sql->failed) {
        sql->database->driver->start(sql, text, values, count);
    }
    return sql_next_row(sql);
}

bool sql_next_row(Sql *sql) {
    bool has_row = sql->statement && !sql->failed && sql->database->driver->step(sql);
    if (!has_row) {
        drop_statement(sql);
    }
    return has_row;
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
    *text = sql_text(sql, 0)[0] ? alloc_text(sql_text(sql, 0)) : NULL;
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
        sql_script(&(Sql){sql->database, &(Error){""}}, "ROLLBACK");
    }
    return !sql->failed;
}
