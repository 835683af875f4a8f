#include "cli/state_copy.h"

#include "base/alloc.h"
#include "net/keys.h"
#include "postgres/postgres.h"
#include "store/database.h"
#include "system/files.h"
#include "system/log.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_ROWS = 5000, ROWS_PER_LOG_LINE = 200 * BATCH_ROWS };

// Each comes after those that it refers to. Triggers fill `ratings`.
static const char *const TABLES[] = {"players", "rounds",       "names",        "reports",
                                     "results", "bests",        "map_titles",   "boards",
                                     "quests",  "achievements", "report_lines", "bans",
                                     "mutes",   "bots",         "counters"};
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

static json_t *read_row(Sql *from) {
    sqlite3_stmt *statement = from->statement;
    json_t *row = json_object();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        int type = sqlite3_column_type(statement, i);
        json_t *value = type == SQLITE_NULL ? json_null() : NULL;
        value = type == SQLITE_INTEGER ? json_integer(sql_int64(from, i)) : value;
        value = type == SQLITE_FLOAT ? json_real(sql_double(from, i)) : value;
        if (json_object_set_new(row, sqlite3_column_name(statement, i),
                                value ? value : json_string(sql_text(from, i))) != 0) {
            sql_fail(from, "it holds text that is not UTF-8", true);
        }
    }
    return row;
}

static Digest write_table(Sql *from, Sql *to, const char *table) {
    Digest digest = {0};
    Path insert = path_of("INSERT INTO %s SELECT * FROM json_populate_recordset(NULL::%s, ?::json)",
                          table, table);
    for (bool more = sql_run(from, path_of("SELECT * FROM %s", table).text, "");
         more && !to->failed;) {
        json_t *batch = json_array();
        for (; more && json_array_size(batch) < BATCH_ROWS; more = sql_next_row(from)) {
            json_t *row = read_row(from);
            digest_add(&digest, row);
            json_array_append_new(batch, row);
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
        path_of("DECLARE copied CURSOR FOR SELECT row_to_json(%s.*) FROM %s", table, table).text);
    while (sql_run(to, path_of("FETCH %d FROM copied", BATCH_ROWS).text, "")) {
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
    sql_script(to, path_of("LOCK %s", table).text);
    if (sql_run(to, path_of("SELECT 1 FROM %s LIMIT 1", table).text, "")) {
        sql_fail(to, "it has rows already, and a copy needs an empty database", true);
    }
    Digest written = write_table(from, to, table);
    Digest read = read_back(to, table);
    if (from->failed || read.rows != written.rows || read.sum != written.sum) {
        sql_fail(to, from->failed ? from->error->text : "it does not read back as it was written",
                 true);
    }
    if (number < TABLES_WITH_IDS) {
        sql_run(
            to,
            path_of("SELECT setval(pg_get_serial_sequence(?, 'id'), max(id)) FROM %s WHERE id > 0",
                    table)
                .text,
            "t", table);
    }
    sql_script(to, path_of("ANALYZE %s", table).text);
    json_object_set_new(counts, table, json_integer(written.rows));
    return !to->failed ||
           FAIL(to->error, "nothing was copied: table %s: %s", table, to->error->text);
}

json_t *state_copy(const char *state_directory, const char *url, Error *error) {
    Path file = path_of("%s/snakefold.db", state_directory);
    // The claim keeps a server from adding to it meanwhile.
    bool good = (file_size(file.text) >= 0 || FAIL(error, "there is no %s", file.text)) &&
                database_check_size(file.text, error) && path_claim(state_directory, error);
    Sql from = {good ? database_open(file.text, error) : NULL, &(Error){""}};
    Sql to = {from.database ? postgres_open(url, error) : NULL, error};
    json_t *counts = json_object();
    good = to.database;
    if (good) {
        sql_begin(&to, true);
        for (int i = 0; good && i < COUNT_OF(TABLES); i++) {
            good = copy_table(&from, &to, i, counts);
        }
        sql_finish(&from);
        good = sql_finish(&to);
    }
    database_close(from.database);
    database_close(to.database);
    if (!good) {
        json_decref(counts);
    }
    return good ? counts : NULL;
}
