// This is one named value in a settings file, and where it is kept.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

// Exactly one of `flag`, `number` and `text` is set. A number takes a range, or `choices`.
typedef struct {
    const char *section;
    const char *name;
    bool *flag;
    int *number;
    int low;
    int high;
    // This ends with NULL.
    const char *const *choices;
    char *text;
    size_t capacity;
    // Reading a file sets this to the line that gave the value. Otherwise it is 0.
    int line;
} Setting;

// On failure the old value stays, and the cause reads on from the setting's name.
bool setting_parse(const Setting *setting, const char *value, Error *error);
// This appends the value as it would be written in a file.
void setting_print(const Setting *setting, Bytes *out);
// The two have the same kind and capacity.
void setting_copy(const Setting *from, const Setting *to);
bool setting_equals(const Setting *first, const Setting *second);
