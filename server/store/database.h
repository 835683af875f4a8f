// The SQLite file: opening it, and running statements on it.
#pragma once

#include "store/sql.h"
#include "system/task.h"

enum { DATABASE_BUSY_TIMEOUT_MS = 2000, DATABASE_SMALL_BYTES = 16 << 20 };

// Creates or migrates the file. Refuses one that is foreign, newer or damaged, and leaves it
// untouched. A long wait is logged, and a blocked SIGINT or SIGTERM ends it.
Database *database_open(const char *path, Error *error);
// This does the same, but a large file that needs no migration is searched for damage while it is
// in use. That sets `check`, whose result is an Error, which is empty if all is well.
Database *database_open_promptly(const char *path, Task **check, Error *error);
// SQLite takes a file of under one page for a new database. This refuses it, but not a missing one.
bool database_check_size(const char *path, Error *error);

// Connects without checking or migrating anything. `flags` are those of sqlite3_open_v2. A file
// that cannot be opened shows that when it is used.
Database *sqlite_connect(const char *path, int flags);
