// Carrying out one request on SQLite.
#pragma once

#include "store/database.h"
#include "store/store_request.h"

// A write is all or nothing, and it is safe to try one again.
bool store_request_run(StoreRequest *request, sqlite3 *database, Error *error);
