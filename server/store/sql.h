// Running statements one after another, and checking for failure once, at the end. They are written
// in what SQLite and PostgreSQL have in common, with SQLite's parameters and functions.
#pragma once

#include "base/error.h"

#include <sqlite3.h>
#include <stdint.h>

typedef struct Sql Sql;
typedef struct Database Database;

enum { SQL_MOST_PARAMETERS = 32 };

typedef enum { SQL_TEXT, SQL_INTEGER, SQL_REAL } SqlType;

// A parameter of a statement.
typedef struct {
    SqlType type;
    const char *text;
    int64_t integer;
    double real;
} SqlValue;

// What differs between the two engines. A driver gives its failures to sql_fail.
typedef struct {
    void (*begin)(Sql *sql, bool writes);
    // With no `values`, the text may be any number of statements.
    void (*start)(Sql *sql, const char *text, const SqlValue *values, int count);
    bool (*step)(Sql *sql);
    void (*drop)(Sql *sql);
    // Returns NULL for SQL's null.
    const char *(*text)(const Sql *sql, int column);
    double (*real)(const Sql *sql, int column);
    bool (*is_in_transaction)(const Database *database);
    void (*close)(Database *database);
} SqlDriver;

// One thread at a time uses a connection.
struct Database {
    const SqlDriver *driver;
    // This is NULL for PostgreSQL.
    sqlite3 *sqlite;
    // The id tells this server from the others that share the database.
    int64_t server_id;
    // Older rounds than this many are dropped. With 0, none is.
    int most_rounds;
};

// Takes NULL too.
void database_close(Database *database);

// Starts with only `database` and `error`. After a failure every call does nothing, and columns
// read as 0 or "".
struct Sql {
    Database *database;
    Error *error;
    bool failed;
    // The failure lies in what was asked, so trying again would not help.
    bool failure_is_permanent;
    // This counts the rows that the last statement wrote, once it has ended.
    int changes;
    // These two belong to the driver.
    void *statement;
    int row;
};

// Only the first failure counts.
void sql_fail(Sql *sql, const char *cause, bool is_permanent);
void sql_begin(Sql *sql, bool writes);
// `types` has a letter for each parameter: t for text or NULL, i for int, l for int64_t and d for
// double. Returns whether there is a row.
bool sql_run(Sql *sql, const char *text, const char *types, ...);
// This is sql_run for a statement whose parameters are not known until it is made.
bool sql_run_values(Sql *sql, const char *text, const SqlValue *values, int count);
bool sql_next_row(Sql *sql);
// Runs any number of statements that have no parameters.
void sql_script(Sql *sql, const char *text);

int sql_int(const Sql *sql, int column);
int64_t sql_int64(const Sql *sql, int column);
double sql_double(const Sql *sql, int column);
// The text is good until the next call that runs anything.
const char *sql_text(const Sql *sql, int column);
// Replaces `text` with a copy of the first column, or NULL if that is empty, and ends the
// statement.
void sql_take_text(Sql *sql, char **text);

// Commits any open transaction, or rolls it back after a failure. Returns whether all went well.
bool sql_finish(Sql *sql);
