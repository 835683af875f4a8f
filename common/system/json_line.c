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

int json_field_int(const json_t *object, const char *key) {
    double number = json_number_value(json_object_get(object, key));
    if (number > INT32_MAX) {
        return INT32_MAX;
    }
    return number < -INT32_MAX ? -INT32_MAX : (int)number;
}

const char *json_field_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool json_field_is_true(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}
