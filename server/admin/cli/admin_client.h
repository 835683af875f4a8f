// Asking the running server.
#pragma once

#include "base/error.h"

#include <jansson.h>

// Returns the result, for the caller to release, or NULL.
json_t *admin_client_ask(const char *state_directory, const json_t *request, Error *error);
// Returns once no server is using the directory.
void admin_client_wait_for_exit(const char *state_directory);
