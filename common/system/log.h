// The log goes to standard error. Each message is exactly one line, whatever text it quotes.
#pragma once

#include "base/bytes.h"

typedef enum { LEVEL_DEBUG, LEVEL_INFO, LEVEL_WARNING, LEVEL_ERROR } LogLevel;
// This ends with NULL.
extern const char *const LEVEL_NAMES[];

// A line that starts with a level's name and ": " has that level. Any other is LEVEL_INFO.
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
// `fields` is NULL, or a JSON object on one line, which follows a tab. A daemon's log takes it from
// there.
void log_line_with_fields(const char *text, const char *fields);

// Plain is a line just as it was logged. The others add its time and level.
typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_PLAIN } LogFormat;
// This ends with NULL.
extern const char *const FORMAT_NAMES[];

typedef struct {
    LogLevel least_level;
    LogFormat format;
} LogStyle;

// This appends the line, unless its level is too low. It has no newline of its own.
void log_style_apply(LogStyle style, const char *line, size_t size, Bytes *out);
