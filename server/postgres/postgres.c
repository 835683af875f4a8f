#include "postgres/postgres.h"

#ifdef HAVE_POSTGRES
#include "base/alloc.h"
#include "base/bytes.h"
#include "postgres/postgres_schema.h"
#include "system/files.h"

#include <ctype.h>
#include <inttypes.h>
#include <libpq-fe.h>
#include <stdlib.h>
#include <string.h>

enum { BIGINT_TYPE = 20, TEXT_TYPE = 25, DOUBLE_TYPE = 701 };

// A server that hangs must not keep its locks from the others. Planning a short query well costs
// more than it saves.
static const char SESSION[] =
    "SET TIME ZONE 'UTC'; SET lock_timeout = '2s'; SET jit = off;"
    " SET idle_in_transaction_session_timeout = '20s'; SET client_min_messages = error;"
    " SET default_transaction_isolation = 'read committed'";

// SQLite's spelling, and then PostgreSQL's.
static const char *const SPELLINGS[][2] = {{"json_object(", "json_build_object("},
                                           {"INDEXED BY results_by_name", ""}};

typedef struct {
    Database database;
    Path url;
    PGconn *connection;
} Postgres;

// The library's messages have several lines.
static void fail(Sql *sql, const char *message, bool is_permanent) {
    sql_fail(sql, path_of("%.*s", (int)strcspn(message, "\n"), message).text, is_permanent);
}

// The URL comes last, so that it can override the rest.
static void connect_afresh(Sql *sql) {
    static const char *const KEYS[] = {"connect_timeout",
                                       "tcp_user_timeout",
                                       "keepalives_idle",
                                       "client_encoding",
                                       "application_name",
                                       "dbname",
                                       NULL};
    Postgres *postgres = (Postgres *)sql->database;
    PQfinish(postgres->connection);
    postgres->connection = PQconnectdbParams(
        KEYS, (const char *[]){"2", "10000", "5", "UTF8", "snakefold", postgres->url.text, NULL},
        true);
    if (PQstatus(postgres->connection) != CONNECTION_OK) {
        fail(sql, PQerrorMessage(postgres->connection), false);
    }
    sql_script(sql, SESSION);
}

static void begin(Sql *sql, bool writes) {
    (void)writes;
    Sql on_the_old = {sql->database, &(Error){""}};
    sql_script(&on_the_old, "BEGIN");
    if (on_the_old.failed) {
        connect_afresh(sql);
        sql_script(sql, "BEGIN");
    }
}

static void translate(const char *text, Bytes *out) {
    for (int number = 0; *text;) {
        int spelling = 0;
        while (spelling < COUNT_OF(SPELLINGS) &&
               strncmp(text, SPELLINGS[spelling][0], strlen(SPELLINGS[spelling][0])) != 0) {
            spelling++;
        }
        if (spelling < COUNT_OF(SPELLINGS)) {
            bytes_print(out, "%s", SPELLINGS[spelling][1]);
            text += strlen(SPELLINGS[spelling][0]);
        } else if (*text++ != '?') {
            bytes_append(out, text - 1, 1);
        } else {
            bytes_print(out, isdigit((unsigned char)*text) ? "$" : "$%d", ++number);
        }
    }
    bytes_put_fixed(out, 0, 1);
}

static PGresult *execute(PGconn *connection, const char *text, const SqlValue *values, int count) {
    char numbers[SQL_MOST_PARAMETERS][32];
    const char *texts[SQL_MOST_PARAMETERS];
    Oid types[SQL_MOST_PARAMETERS];
    for (int i = 0; i < count; i++) {
        bool is_real = values[i].type == 'd';
        is_real ? snprintf(numbers[i], sizeof numbers[i], "%.17g", values[i].real)
                : snprintf(numbers[i], sizeof numbers[i], "%" PRId64, values[i].integer);
        texts[i] = values[i].type == 't' ? values[i].text : numbers[i];
        types[i] = values[i].type == 't' ? TEXT_TYPE : (is_real ? DOUBLE_TYPE : BIGINT_TYPE);
    }
    Bytes translated = {0};
    translate(text, &translated);
    PGresult *result =
        PQexecParams(connection, (const char *)translated.data, count, types, texts, NULL, NULL, 0);
    bytes_free(&translated);
    return result;
}

static void start(Sql *sql, const char *text, const SqlValue *values, int count) {
    PGconn *connection = ((Postgres *)sql->database)->connection;
    PGresult *result = values ? execute(connection, text, values, count) : PQexec(connection, text);
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    if (PQresultStatus(result) != PGRES_COMMAND_OK && PQresultStatus(result) != PGRES_TUPLES_OK) {
        // Those classes are of bad data, and of broken constraints.
        fail(sql, PQerrorMessage(connection),
             state && (strncmp(state, "22", 2) == 0 || strncmp(state, "23", 2) == 0));
    }
    sql->changes = (int)strtol(PQcmdTuples(result), NULL, 10);
    sql->statement = result;
    sql->row = -1;
}

static bool step(Sql *sql) {
    return ++sql->row < PQntuples(sql->statement);
}

static void drop(Sql *sql) {
    PQclear(sql->statement);
}

static const char *read_text(const Sql *sql, int column) {
    return PQgetisnull(sql->statement, sql->row, column)
               ? NULL
               : PQgetvalue(sql->statement, sql->row, column);
}

static double read_real(const Sql *sql, int column) {
    return strtod(sql_text(sql, column), NULL);
}

static bool is_in_transaction(const Database *database) {
    PGTransactionStatusType status = PQtransactionStatus(((const Postgres *)database)->connection);
    return status == PQTRANS_INTRANS || status == PQTRANS_INERROR;
}

static void close_connection(Database *database) {
    PQfinish(((Postgres *)database)->connection);
    free(database);
}

// The library would quote a URL that it cannot read, and would take the rest of a password with an
// @ or a / for the host or the port, and quote that.
bool postgres_check_url(const char *url, Error *error) {
    bool has_scheme =
        strncmp(url, "postgresql://", 13) == 0 || strncmp(url, "postgres://", 11) == 0;
    const char *authority = has_scheme ? strchr(url, '/') + 2 : "";
    const char *last_at = strrchr(authority, '@');
    PQconninfoOption *parts = PQconninfoParse(url, NULL);
    bool good = has_scheme && parts && (!last_at || last_at == strpbrk(authority, "@/"));
    PQconninfoFree(parts);
    return good || FAIL(error, "write the database as postgresql://USER:PASSWORD@HOST/NAME, with "
                               "%%40 for an @, %%2F for a / and %%25 for a %% in any part");
}

Database *postgres_open(const char *url, Error *error) {
    static const SqlDriver DRIVER = {
        begin, start, step, drop, read_text, read_real, is_in_transaction, close_connection};
    if (!postgres_check_url(url, error)) {
        return NULL;
    }
    Postgres *postgres = alloc_zeroed(1, sizeof *postgres);
    *postgres = (Postgres){{&DRIVER}, path_of("%s", url)};
    Sql sql = {&postgres->database, error};
    sql_begin(&sql, true);
    postgres_schema_migrate(&sql);
    if (!sql_finish(&sql)) {
        error_format(error, "PostgreSQL: %s", error->text);
        database_close(sql.database);
        return NULL;
    }
    return sql.database;
}
#else
bool postgres_check_url(const char *url, Error *error) {
    (void)url;
    return FAIL(error,
                "this build cannot use PostgreSQL; install libpq's headers and build it again");
}

Database *postgres_open(const char *url, Error *error) {
    postgres_check_url(url, error);
    return NULL;
}
#endif
