// This prints and reads the JSON that scripts use.
#pragma once

#include "base/bytes.h"

#include <jansson.h>

// This prints the value as one line of standard output, and releases it.
void json_line_print(json_t *value);
// This appends the value, on one line and with no terminator.
void json_append(Bytes *out, const json_t *value);

// These give 0, "" and false for what is missing or of another type.
int json_field_int(const json_t *object, const char *key);
const char *json_field_text(const json_t *object, const char *key);
bool json_field_is_true(const json_t *object, const char *key);
