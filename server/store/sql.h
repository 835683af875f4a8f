// Running statements one after another, and checking for failure once, at the end.
#pragma once

#include "base/error.h"

#include <sqlite3.h>

// Starts as {database, error}. After a failure every call does nothing, and columns read as 0 or
// "".
typedef struct {
    sqlite3 *database;
    Error *error;
    bool failed;
    sqlite3_stmt *statement;
    // The failure lies in what was asked, so trying again would not help.
    bool failure_is_permanent;
} Sql;

// `types` has a letter for each parameter: t for text or NULL, i for int, l for int64_t and d for
// double. Returns whether there is a row.
bool sql_run(Sql *sql, const char *text, const char *types, ...);
bool sql_next_row(Sql *sql);
// Any number of statements with no parameters.
void sql_script(Sql *sql, const char *text);

int sql_int(const Sql *sql, int column);
double sql_double(const Sql *sql, int column);
// Good until the next call that runs anything.
const char *sql_text(const Sql *sql, int column);
// Replaces `text` with a copy of the first column, or NULL if that is empty, and ends the
// statement.
void sql_take_text(Sql *sql, char **text);

// Commits any open transaction, or rolls it back after a failure. Returns whether all went well.
bool sql_finish(Sql *sql);
