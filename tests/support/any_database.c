#include "support/any_database.h"

#include "net/keys.h"
#include "postgres/postgres.h"
#include "store/database.h"
#include "support/fixtures.h"
#include "system/files.h"

#include <sodium.h>

// Each name has a schema of its own.
static Database *open_schema(const char *url, const char *name) {
    Error error;
    Key hash = key_from_hash(name, strlen(name));
    Path schema = path_of("test_%.16s", key_text(&hash).text);
    Sql sql = {postgres_open(url, &error), &error};
    assert_non_null(sql.database);
    sql_script(&sql, path_of("CREATE SCHEMA IF NOT EXISTS %s", schema.text).text);
    database_close(sql.database);
    return postgres_open(path_of("%s&options=-csearch_path%%3D%s", url, schema.text).text, &error);
}

Database *any_database_open_named(const char *name) {
    const char *url = getenv("SNAKEFOLD_TEST_DATABASE");
    Database *database = url ? open_schema(url, name) : database_open(name, &(Error){0});
    assert_non_null(database);
    return database;
}

Database *any_database_open(void) {
    return any_database_open_named(
        getenv("SNAKEFOLD_TEST_DATABASE") ? path_of("%u", randombytes_random()).text : ":memory:");
}
