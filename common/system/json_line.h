// Results for scripts.
#pragma once

#include <jansson.h>

// Prints the value as one line of standard output, and releases it.
void json_line_print(json_t *value);
