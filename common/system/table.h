// JSON results, laid out for people.
#pragma once

#include <jansson.h>

// An array of objects with the same fields, as columns under those fields' names.
void table_print(json_t *rows);
// An object, a field to a line.
void table_print_fields(json_t *object);
