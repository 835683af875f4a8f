// Messages on standard error. Each is exactly one line, whatever text it quotes.
#pragma once

typedef enum { LEVEL_DEBUG, LEVEL_INFO, LEVEL_WARNING, LEVEL_ERROR } LogLevel;
// Ends with NULL.
extern const char *const LEVEL_NAMES[];

// A line that starts with a level's name and ": " has that level. Any other is LEVEL_INFO.
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
// `fields` is NULL, or a JSON object on one line, which follows a tab. A daemon's log takes it from
// there.
void log_line_with_fields(const char *text, const char *fields);
