// A write to the database as JSON, in which it can wait for a later run or a later release.
#pragma once

#include "store/store_request.h"

// Returns NULL for a kind of request that would be of no use after a restart.
json_t *write_to_json(const StoreRequest *request);
// The caller frees the request either way.
bool write_from_json(const json_t *json, StoreRequest *request);
