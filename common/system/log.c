#include "system/log.h"

#include "system/json_line.h"
#include "system/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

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

const char *const FORMAT_NAMES[] = {"text", "json", "plain", NULL};

typedef struct {
    char text[40];
} Timestamp;

static Timestamp timestamp(void) {
    struct timespec now;
    struct tm utc;
    clock_gettime(CLOCK_REALTIME, &now);
    Timestamp stamp;
    size_t used =
        strftime(stamp.text, sizeof stamp.text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &utc));
    snprintf(stamp.text + used, sizeof stamp.text - used, ".%03dZ", (int)(now.tv_nsec / 1000000));
    return stamp;
}

static LogLevel level_of(const char *line, size_t size, size_t *prefix) {
    for (LogLevel level = LEVEL_DEBUG; level <= LEVEL_ERROR; level++) {
        size_t word = strlen(LEVEL_NAMES[level]);
        if (size >= word + 2 && memcmp(line, LEVEL_NAMES[level], word) == 0 && line[word] == ':') {
            *prefix = word + 2;
            return level;
        }
    }
    return LEVEL_INFO;
}

void log_style_apply(LogStyle style, const char *line, size_t size, Bytes *out) {
    const char *tab = memchr(line, '\t', size);
    const char *end = line + size;
    if (tab) {
        size = (size_t)(tab - line);
    }
    size_t prefix = 0;
    LogLevel level = level_of(line, size, &prefix);
    if (level < style.least_level) {
        return;
    }
    if (style.format == FORMAT_JSON) {
        json_t *event = json_pack("{ss ss ss%}", "time", timestamp().text, "level",
                                  LEVEL_NAMES[level], "message", line + prefix, size - prefix);
        if (strncmp(line + prefix, "arena ", 6) == 0) {
            json_object_set_new(event, "arena", json_integer(strtol(line + prefix + 6, NULL, 10)));
        }
        if (tab) {
            json_object_update_new(event, json_loadb(tab, (size_t)(end - tab), 0, NULL));
        }
        json_append(out, event);
        json_decref(event);
    } else if (style.format == FORMAT_TEXT) {
        bytes_print(out, "%s %s ", timestamp().text, LEVEL_NAMES[level]);
        bytes_append(out, line + prefix, size - prefix);
    } else {
        bytes_append(out, line, size);
    }
    bytes_print(out, "\n");
}
