#include "system/log.h"

#include "system/text.h"

#include <stdarg.h>
#include <stdio.h>

const char *const LEVEL_NAMES[] = {"debug", "info", "warning", "error", NULL};

void log_line(const char *format, ...) {
    char raw[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    log_line_with_fields(raw, NULL);
}

void log_line_with_fields(const char *text, const char *fields) {
    char line[1024];
    text_copy_printable(line, sizeof line, text);
    fprintf(stderr, "%s%s%s\n", line, fields ? "\t" : "", fields ? fields : "");
}
