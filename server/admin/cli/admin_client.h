// This asks the running server to carry out a command.
#pragma once

#include "base/error.h"

#include <jansson.h>

// This returns the result, for the caller to release, or NULL.
json_t *admin_client_ask(const char *state_directory, const json_t *request, Error *error);
// This returns once no server is using the directory.
void admin_client_wait_for_exit(const char *state_directory);
