// Statements on SQLite.
#pragma once

#include "store/sql.h"

// `flags` are those of sqlite3_open_v2. A file that cannot be opened shows that when it is used.
Database *sqlite_connect(const char *path, int flags);
