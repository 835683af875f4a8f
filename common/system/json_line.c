#include "system/json_line.h"

#include <stdio.h>

void json_line_print(json_t *value) {
    json_dumpf(value, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    // A script may be waiting for this answer before it sends the next question.
    fflush(stdout);
    json_decref(value);
}
