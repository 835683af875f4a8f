#include "cli/state_copy.h"

#include "base/alloc.h"
#include "net/keys.h"
#include "postgres/postgres.h"
#include "server/state_check.h"
#include "store/database.h"
#include "system/files.h"
#include "system/log.h"
#include "system/text.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_ROWS = 5000, ROWS_PER_LOG_LINE = 200 * BATCH_ROWS };

// Each comes after those that it refers to. Triggers fill `ratings`.
static const char *const TABLES[] = {"players", "rounds",       "names",        "reports",
                                     "results", "bests",        "map_titles",   "boards",
                                     "quests",  "achievements", "report_lines", "bans",
                                     "mutes",   "bots",         "counters",     "days"};
enum { TABLES_WITH_IDS = 4 };

// It does not depend on the order of the rows.
typedef struct {
    int64_t rows;
    uint64_t sum;
} Digest;

static void digest_add(Digest *digest, json_t *row) {
    const char *column = NULL;
    json_t *value = NULL;
    // PostgreSQL writes 180.0 as 180.
    json_object_foreach(row, column, value) {
        double real = json_real_value(value);
        if (json_is_real(value) && real > -1e15 && real < 1e15 &&
            real == (double)(json_int_t)real) {
            json_object_set_new(row, column, json_integer((json_int_t)real));
        }
    }
    char *text = json_dumps(row, JSON_SORT_KEYS);
    Key hash = key_from_hash(text, text ? strlen(text) : 0);
    uint64_t part = 0;
    memcpy(&part, hash.bytes, sizeof part);
    digest->sum += part;
    digest->rows++;
    free(text);
}

// This returns NULL for text that is not UTF-8.
static json_t *read_column(Sql *from, int column) {
    switch (sqlite3_column_type(from->statement, column)) {
    case SQLITE_NULL:
        return json_null();
    case SQLITE_INTEGER:
        return json_integer(sql_int64(from, column));
    case SQLITE_FLOAT: {
        // JSON has no infinity, so that goes as text.
        json_t *real = json_real(sql_double(from, column));
        return real ? real : json_string(sql_text(from, column));
    }
    default:
        return json_string(sql_text(from, column));
    }
}

static json_t *read_row(Sql *from) {
    sqlite3_stmt *statement = from->statement;
    json_t *row = json_object();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        if (json_object_set_new(row, sqlite3_column_name(statement, i), read_column(from, i)) !=
            0) {
            sql_fail(from, "it holds text that is not UTF-8", true);
        }
    }
    return row;
}

static Digest write_table(Sql *from, Sql *to, const char *table) {
    Digest digest = {0};
    Text insert = text_of("INSERT INTO %s SELECT * FROM json_populate_recordset(NULL::%s, ?::json)",
                          table, table);
    bool more = sql_run(from, text_of("SELECT * FROM %s", table).text, "");
    while (more && !to->failed) {
        json_t *batch = json_array();
        while (more && json_array_size(batch) < BATCH_ROWS) {
            json_t *row = read_row(from);
            digest_add(&digest, row);
            json_array_append_new(batch, row);
            more = sql_next_row(from);
        }
        char *text = json_dumps(batch, JSON_COMPACT);
        sql_run(to, insert.text, "t", text);
        free(text);
        json_decref(batch);
        if (digest.rows % ROWS_PER_LOG_LINE == 0) {
            log_line("%s: %lld rows so far", table, (long long)digest.rows);
        }
    }
    return digest;
}

static Digest read_back(Sql *to, const char *table) {
    Digest digest = {0};
    sql_script(
        to,
        text_of("DECLARE copied CURSOR FOR SELECT row_to_json(%s.*) FROM %s", table, table).text);
    while (sql_run(to, text_of("FETCH %d FROM copied", BATCH_ROWS).text, "")) {
        do {
            json_t *row = json_loads(sql_text(to, 0), 0, NULL);
            digest_add(&digest, row);
            json_decref(row);
        } while (sql_next_row(to));
    }
    sql_script(to, "CLOSE copied");
    return digest;
}

static bool copy_table(Sql *from, Sql *to, int number, json_t *counts) {
    const char *table = TABLES[number];
    sql_script(to, text_of("LOCK %s", table).text);
    if (sql_run(to, text_of("SELECT 1 FROM %s LIMIT 1", table).text, "")) {
        sql_fail(to, "it has rows already, and a copy needs an empty database", true);
    }
    Digest written = write_table(from, to, table);
    Digest read = read_back(to, table);
    if (from->failed || read.rows != written.rows || read.sum != written.sum) {
        sql_fail(to, from->failed ? from->error->text : "it does not read back as it was written",
                 true);
    }
    if (number < TABLES_WITH_IDS) {
        Text advance_ids = text_of(
            "SELECT setval(pg_get_serial_sequence(?, 'id'), max(id)) FROM %s WHERE id > 0", table);
        sql_run(to, advance_ids.text, "t", table);
    }
    sql_script(to, text_of("ANALYZE %s", table).text);
    json_object_set_new(counts, table, json_integer(written.rows));
    if (to->failed) {
        return FAIL(to->error, "nothing was copied: table %s: %s", table, to->error->text);
    }
    return true;
}

static json_t *copy_tables(Database *source, Database *target, Error *error) {
    Sql from = {.database = source, .error = &(Error){.text = ""}};
    Sql to = {.database = target, .error = error};
    json_t *counts = json_object();
    sql_begin(&to, true);
    for (int i = 0; i < COUNT_OF(TABLES); i++) {
        if (!copy_table(&from, &to, i, counts)) {
            break;
        }
    }
    sql_finish(&from);
    if (!sql_finish(&to)) {
        json_decref(counts);
        return NULL;
    }
    return counts;
}

json_t *state_copy(const char *state_directory, const char *url, Error *error) {
    Path file = path_of("%s/snakefold.db", state_directory);
    if (file_size(file.text) < 0) {
        error_format(error, "there is no %s", file.text);
        return NULL;
    }
    // The claim keeps a server from adding to it meanwhile.
    if (!database_check_size(file.text, error) || !state_claim(state_directory, error)) {
        return NULL;
    }
    Database *source = database_open_state(file.text, NULL, error);
    if (!source) {
        return NULL;
    }
    Database *target = postgres_open(url, error);
    json_t *counts = target ? copy_tables(source, target, error) : NULL;
    database_close(source);
    database_close(target);
    return counts;
}
