// An empty database: in memory, or on the PostgreSQL server that SNAKEFOLD_TEST_DATABASE names.
#pragma once

#include "store/sql.h"

Database *any_database_open(void);
// Another connection to the same one. On SQLite that needs a file, which `name` gives.
Database *any_database_open_named(const char *name);
