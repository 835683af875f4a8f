// The SQLite file and its schema. One thread at a time uses a connection.
#pragma once

#include "store/sql.h"

// Entry N takes a database from version N to N + 1. A released entry never changes.
extern const char *const MIGRATIONS[];

// Creates or migrates the file. Refuses one that is foreign, newer or damaged, and leaves it
// untouched.
sqlite3 *database_open(const char *path, Error *error);
// SQLite takes a file of under one page for a new database. This refuses it, but not a missing one.
bool database_check_size(const char *path, Error *error);
