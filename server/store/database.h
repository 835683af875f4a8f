// The SQLite file: opening it, and running statements on it.
#pragma once

#include "store/sql.h"
#include "system/task.h"

enum { DATABASE_BUSY_TIMEOUT_MS = 2000, DATABASE_SMALL_BYTES = 16 << 20 };

// Creates or migrates the file. Refuses one that is foreign, newer or damaged, and leaves it
// untouched. A long wait is logged, and a blocked SIGINT or SIGTERM ends it.
Database *database_open(const char *path, Error *error);
// This does the same for the file in a state directory, and before a migration it keeps a copy in
// before-upgrade-from-VERSION/. With `check`, a large file that needs no migration is searched for
// damage while it is in use. The task's result is an Error, which is empty if all is well.
Database *database_open_state(const char *path, Task **check, Error *error);
// Makes a copy that appears whole or not at all, in the place of any file of that name.
bool database_copy(Database *database, const char *path, Error *error);
// SQLite takes a file of under one page for a new database. This refuses it, but not a missing one.
bool database_check_size(const char *path, Error *error);

// Connects without checking or migrating anything. `flags` are those of sqlite3_open_v2. A file
// that cannot be opened shows that when it is used.
Database *sqlite_connect(const char *path, int flags);
