#include "postgres/postgres.h"

#ifdef HAVE_POSTGRES
#include "base/alloc.h"
#include "base/bytes.h"
#include "postgres/postgres_schema.h"
#include "system/text.h"

#include <assert.h>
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

typedef struct {
    const char *sqlite;
    const char *postgres;
} Spelling;

static const Spelling SPELLINGS[] = {{.sqlite = "json_object(", .postgres = "json_build_object("},
                                     {.sqlite = "json_array(", .postgres = "json_build_array("},
                                     {.sqlite = "INDEXED BY results_by_name", .postgres = ""}};

typedef struct {
    Database database;
    char *url;
    PGconn *connection;
    // The server has become a standby, and another of the URL's hosts may be the primary now.
    bool is_read_only;
} Postgres;

// The library's messages have several lines.
static void fail(Sql *sql, const char *message, bool is_permanent) {
    sql_fail(sql, text_of("%.*s", (int)strcspn(message, "\n"), message).text, is_permanent);
}

// The URL comes last, so that it can override the rest.
static void connect_afresh(Sql *sql) {
    static const char *const KEYS[] = {
        "connect_timeout",  "tcp_user_timeout",     "keepalives_idle", "client_encoding",
        "application_name", "target_session_attrs", "dbname",          NULL};
    Postgres *postgres = (Postgres *)sql->database;
    PQfinish(postgres->connection);
    postgres->is_read_only = false;
    postgres->connection = PQconnectdbParams(
        KEYS,
        (const char *[]){"2", "10000", "5", "UTF8", "snakefold", "read-write", postgres->url, NULL},
        true);
    if (PQstatus(postgres->connection) != CONNECTION_OK) {
        fail(sql, PQerrorMessage(postgres->connection), false);
    }
    sql_script(sql, SESSION);
}

static void begin(Sql *sql, bool writes) {
    (void)writes;
    // A connection shows that it is lost only when it is used.
    Error ignored;
    Sql first_try = {.database = sql->database, .error = &ignored};
    sql_script(&first_try, "BEGIN");
    if (first_try.failed || ((Postgres *)sql->database)->is_read_only) {
        connect_afresh(sql);
        sql_script(sql, "BEGIN");
    }
}

static const Spelling *spelling_at(const char *text) {
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (strncmp(text, SPELLINGS[i].sqlite, strlen(SPELLINGS[i].sqlite)) == 0) {
            return &SPELLINGS[i];
        }
    }
    return NULL;
}

// Besides the spellings, ?2 becomes $2, and each bare ? gets the next number.
static void translate(const char *text, Bytes *out) {
    int parameters = 0;
    while (*text) {
        const Spelling *spelling = spelling_at(text);
        if (spelling) {
            bytes_print(out, "%s", spelling->postgres);
            text += strlen(spelling->sqlite);
            continue;
        }
        if (text[0] != '?') {
            bytes_append(out, text, 1);
        } else if (isdigit((unsigned char)text[1])) {
            bytes_print(out, "$");
        } else {
            parameters++;
            bytes_print(out, "$%d", parameters);
        }
        text++;
    }
    bytes_put_fixed(out, 0, 1);
}

static PGresult *execute(PGconn *connection, const char *text, const SqlValue *values, int count) {
    assert(count <= SQL_MOST_PARAMETERS);
    char numbers[SQL_MOST_PARAMETERS][32];
    const char *texts[SQL_MOST_PARAMETERS];
    Oid types[SQL_MOST_PARAMETERS];
    for (int i = 0; i < count; i++) {
        switch (values[i].type) {
        case SQL_TEXT:
            texts[i] = values[i].text;
            types[i] = TEXT_TYPE;
            break;
        case SQL_INTEGER:
            snprintf(numbers[i], sizeof numbers[i], "%" PRId64, values[i].integer);
            texts[i] = numbers[i];
            types[i] = BIGINT_TYPE;
            break;
        case SQL_REAL:
            snprintf(numbers[i], sizeof numbers[i], "%.17g", values[i].real);
            texts[i] = numbers[i];
            types[i] = DOUBLE_TYPE;
            break;
        }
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
        // Class 22 is for bad data, and class 23 is for broken constraints.
        bool is_permanent = state && (strncmp(state, "22", 2) == 0 || strncmp(state, "23", 2) == 0);
        fail(sql, PQerrorMessage(connection), is_permanent);
        if (state && strcmp(state, "25006") == 0) {
            ((Postgres *)sql->database)->is_read_only = true;
        }
    }
    sql->changes = (int)strtol(PQcmdTuples(result), NULL, 10);
    sql->statement = result;
    sql->row = -1;
}

static bool step(Sql *sql) {
    sql->row++;
    return sql->row < PQntuples(sql->statement);
}

static void drop(Sql *sql) {
    PQclear(sql->statement);
}

static const char *read_text(const Sql *sql, int column) {
    if (PQgetisnull(sql->statement, sql->row, column)) {
        return NULL;
    }
    return PQgetvalue(sql->statement, sql->row, column);
}

static double read_real(const Sql *sql, int column) {
    return strtod(sql_text(sql, column), NULL);
}

static bool is_in_transaction(const Database *database) {
    PGTransactionStatusType status = PQtransactionStatus(((const Postgres *)database)->connection);
    return status == PQTRANS_INTRANS || status == PQTRANS_INERROR;
}

static void close_connection(Database *database) {
    Postgres *postgres = (Postgres *)database;
    PQfinish(postgres->connection);
    free(postgres->url);
    free(postgres);
}

// The library would quote a URL that it cannot read, and would take the rest of a password with an
// @ or a / for the host or the port, and quote that.
static bool is_safe_url(const char *url) {
    if (strncmp(url, "postgresql://", 13) != 0 && strncmp(url, "postgres://", 11) != 0) {
        return false;
    }
    PQconninfoOption *parts = PQconninfoParse(url, NULL);
    if (!parts) {
        return false;
    }
    PQconninfoFree(parts);
    const char *authority = strchr(url, '/') + 2;
    const char *last_at = strrchr(authority, '@');
    return !last_at || last_at == strpbrk(authority, "@/");
}

bool postgres_check_url(const char *url, Error *error) {
    if (!is_safe_url(url)) {
        return FAIL(error, "write the database as postgresql://USER:PASSWORD@HOST/NAME, with "
                           "%%40 for an @, %%2F for a / and %%25 for a %% in any part");
    }
    return true;
}

Database *postgres_open(const char *url, Error *error) {
    static const SqlDriver DRIVER = {.begin = begin,
                                     .start = start,
                                     .step = step,
                                     .drop = drop,
                                     .text = read_text,
                                     .real = read_real,
                                     .is_in_transaction = is_in_transaction,
                                     .close = close_connection};
    if (!postgres_check_url(url, error)) {
        return NULL;
    }
    Postgres *postgres = alloc_zeroed(1, sizeof *postgres);
    postgres->database.driver = &DRIVER;
    postgres->url = alloc_text(url);
    Sql sql = {.database = &postgres->database, .error = error};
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
