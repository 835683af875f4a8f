// Carrying out one request on the database.
#pragma once

#include "store/database.h"
#include "store/store_request.h"

// A write is all or nothing, and it is safe to try one again.
bool store_request_run(StoreRequest *request, Database *database, Error *error);
