// The tables of store/schema.h on PostgreSQL, and those that a fleet adds.
#pragma once

#include "store/sql.h"

// Runs inside a transaction. Migrations only add, so tables from a later release will do.
void postgres_schema_migrate(Sql *sql);
