// This moves a server's SQLite state into PostgreSQL.
#pragma once

#include "base/error.h"

#include <jansson.h>

// This copies all of it or none, into tables that are empty, and reads it back to check. It returns
// how many rows each table has, or NULL.
json_t *state_copy(const char *state_directory, const char *url, Error *error);
