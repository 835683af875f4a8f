// A field gives a smooth value in space, from an expression in x, y and z. docs/maps.md has the
// grammar.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { FIELD_MOST_BYTES = 500, FIELD_MOST_NESTING = 40 };

typedef struct {
    uint8_t operation;
    double number;
} FieldStep;

// This is the expression in postfix order. Every step takes at least one byte to write.
typedef struct {
    FieldStep steps[FIELD_MOST_BYTES];
    int count;
} Field;

bool field_compile(const char *text, Field *field, Error *error);
double field_at(const Field *field, double x, double y, double z);
