// This is the cause of a failure, as a sentence for the user.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[512];
} Error;

void error_format(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// This is for `return FAIL(error, ...)`. It is a macro so that static analysis sees the `false`.
#define FAIL(error, ...) (error_format((error), __VA_ARGS__), false)
