// Statements on PostgreSQL. No error has any part of the URL's password.
#pragma once

#include "store/sql.h"

// Fails in a build without libpq.
bool postgres_check_url(const char *url, Error *error);
// Makes or migrates the tables. A connection that is lost later is made again for the next
// transaction. Returns NULL on failure.
Database *postgres_open(const char *url, Error *error);
