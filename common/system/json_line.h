// Results for scripts.
#pragma once

#include "base/bytes.h"

#include <jansson.h>

// Prints the value as one line of standard output, and releases it.
void json_line_print(json_t *value);
// Appends the value, on one line and with no terminator.
void json_append(Bytes *out, const json_t *value);
