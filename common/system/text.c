#include "system/text.h"

#include "base/alloc.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

__attribute__((format(printf, 2, 0))) static void append_formatted(Text *text, const char *format,
                                                                   va_list arguments) {
    // The extra byte shows whether the cut falls inside a character.
    char added[TEXT_CAPACITY + 1];
    vsnprintf(added, sizeof added, format, arguments);
    size_t used = strlen(text->text);
    size_t size = strnlen(added, TEXT_CAPACITY - 1 - used);
    while (size > 0 && (added[size] & 0xC0) == 0x80) {
        size--;
    }
    memcpy(text->text + used, added, size);
    text->text[used + size] = '\0';
}

Text text_of(const char *format, ...) {
    Text text;
    text.text[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&text, format, arguments);
    va_end(arguments);
    return text;
}

void text_append(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(text, format, arguments);
    va_end(arguments);
}

// This steps over one character, or over one bad byte, for which it gives -1.
static int32_t next_character(const char **text) {
    int32_t character = -1;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, -1, &character);
    *text += size > 0 ? size : 1;
    return size > 0 ? character : -1;
}

static bool is_printable(int32_t character) {
    bool overrides_direction = (character >= 0x202A && character <= 0x202E) ||
                               (character >= 0x2066 && character <= 0x2069);
    if (character < 0 || overrides_direction) {
        return false;
    }
    utf8proc_category_t category = utf8proc_category(character);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_ZL &&
           category != UTF8PROC_CATEGORY_ZP;
}

bool text_is_printable(const char *text) {
    while (*text) {
        if (!is_printable(next_character(&text))) {
            return false;
        }
    }
    return true;
}

void text_copy_printable(char *out, size_t capacity, const char *text) {
    size_t used = 0;
    while (*text) {
        int32_t character = next_character(&text);
        uint8_t encoded[4];
        size_t size =
            (size_t)utf8proc_encode_char(is_printable(character) ? character : 0xFFFD, encoded);
        if (used + size >= capacity) {
            break;
        }
        memcpy(out + used, encoded, size);
        used += size;
    }
    out[used] = '\0';
}

int text_columns(const char *text) {
    int columns = 0;
    while (*text) {
        columns += utf8proc_charwidth(next_character(&text));
    }
    return columns;
}

bool text_to_int(const char *text, int low, int high, int *value) {
    char *end = NULL;
    long parsed = strtol(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || parsed < low || parsed > high) {
        return false;
    }
    *value = (int)parsed;
    return true;
}

void text_copy_as_seen(char *out, size_t capacity, const char *text) {
    size_t size = 0;
    while (*text) {
        const char *start = text;
        utf8proc_category_t category = utf8proc_category(next_character(&text));
        bool blank = category == UTF8PROC_CATEGORY_ZS || isspace((unsigned char)*start);
        size_t width = blank ? 1 : (size_t)(text - start);
        if (category != UTF8PROC_CATEGORY_CF && size + width < capacity) {
            memcpy(out + size, blank ? " " : start, width);
            size += width;
        }
    }
    out[size] = '\0';
}

bool text_to_seconds(const char *text, int *seconds) {
    static const struct {
        const char *name;
        int seconds;
    } UNITS[] = {
        {"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86400}, {"weeks", 604800}};
    char *unit = NULL;
    long count = strtol(text, &unit, 10);
    unit += strspn(unit, " ");
    if (!unit[0]) {
        return false;
    }
    for (int i = 0; i < COUNT_OF(UNITS); i++) {
        if (strncasecmp(unit, UNITS[i].name, strlen(unit)) == 0 && count > 0 &&
            count <= LONGEST_DURATION_DAYS * 86400 / UNITS[i].seconds) {
            *seconds = (int)count * UNITS[i].seconds;
            return true;
        }
    }
    return false;
}
