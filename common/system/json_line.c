#include "system/json_line.h"

#include <stdio.h>

void json_line_print(json_t *value) {
    json_dumpf(value, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    // A script may be waiting for this answer before it sends the next question.
    fflush(stdout);
    json_decref(value);
}

void json_append(Bytes *out, const json_t *value) {
    size_t size = json_dumpb(value, NULL, 0, JSON_COMPACT);
    json_dumpb(value, (char *)bytes_extend(out, size), size, JSON_COMPACT);
}
