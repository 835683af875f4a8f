// This builds UTF-8 text, and makes text from users safe to show.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// This is a line or a few sentences, small enough to return by value.
enum { TEXT_CAPACITY = 512 };
typedef struct {
    char text[TEXT_CAPACITY];
} Text;

// What does not fit is left out, a whole character at a time.
Text text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
void text_append(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Printable text is valid UTF-8 with nothing that steers a terminal, breaks a line or reorders the
// text around it.
bool text_is_printable(const char *text);

// This copies whole characters while they fit, with U+FFFD for whatever is not printable.
void text_copy_printable(char *out, size_t capacity, const char *text);

// This copies what fits, with a plain space for each kind of blank, and without what has no width.
void text_copy_as_seen(char *out, size_t capacity, const char *text);

// This returns how many terminal columns printable text fills.
int text_columns(const char *text);

// This reads a whole decimal number from `low` to `high`, with nothing before or after it.
bool text_to_int(const char *text, int low, int high, int *value);

enum { LONGEST_DURATION_DAYS = 3650 };
// This reads a time such as 30m, 12h or "7 days".
bool text_to_seconds(const char *text, int *seconds);
