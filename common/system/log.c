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
    char line[sizeof raw];
    text_copy_printable(line, sizeof line, raw);
    fprintf(stderr, "%s\n", line);
}
