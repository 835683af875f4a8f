// The database's tables, which docs/server.md describes.
#pragma once

#include <sqlite3.h>

enum { SCHEMA_VERSION = 6 };

// Entry N takes a database from version N to N + 1. A released entry never changes.
extern const char *const MIGRATIONS[];

// Gives the connection skeleton(name), printable(text) and utc(unix time). No table or index
// depends on them, so that other programs can still open the file.
void schema_add_functions(sqlite3 *database);
