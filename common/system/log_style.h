// How a daemon's log is laid out.
#pragma once

#include "base/bytes.h"
#include "system/log.h"

// Plain is a line just as it was logged. The others add its time and level.
typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_PLAIN } LogFormat;
// Ends with NULL.
extern const char *const FORMAT_NAMES[];

typedef struct {
    LogLevel least_level;
    LogFormat format;
} LogStyle;

// Appends the line, unless its level is too low. It has no newline of its own.
void log_style_apply(LogStyle style, const char *line, size_t size, Bytes *out);
