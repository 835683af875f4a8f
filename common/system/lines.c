#include "system/lines.h"

#include <ctype.h>
#include <string.h>

static void end_before_blanks(const char *start, char *end) {
    while (end > start && isblank((unsigned char)end[-1])) {
        end--;
    }
    *end = '\0';
}

char *lines_next(Lines *lines) {
    char *line = lines->rest;
    if (line >= lines->end) {
        return NULL;
    }
    char *end = line;
    while (end < lines->end && *end != '\r' && *end != '\n') {
        end++;
    }
    if (end == lines->end) {
        lines->rest = end;
    } else if (end[0] == '\r' && end[1] == '\n') {
        lines->rest = end + 2;
    } else {
        lines->rest = end + 1;
    }
    lines->has_zero = memchr(line, 0, (size_t)(end - line)) != NULL;
    lines->number++;
    end_before_blanks(line, end);
    return line;
}

char *line_split(char *line, const char *separators) {
    char *separator = strpbrk(line, separators);
    if (!separator) {
        return NULL;
    }
    end_before_blanks(line, separator);
    return skip_blanks(separator + 1);
}

char *skip_blanks(char *text) {
    return text + strspn(text, " \t");
}
