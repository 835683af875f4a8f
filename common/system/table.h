// This lays out JSON results for people.
#pragma once

#include <jansson.h>

// This prints an array of objects with the same fields, as columns under those fields' names.
void table_print(json_t *rows);
// This prints an object, a field to a line.
void table_print_fields(json_t *object);
