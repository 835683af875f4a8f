// This puts a packed map into letters and digits, behind a head that shows what befell a link.
#include "mapfile/map_link.h"

#include "base/numbers.h"
#include "mapfile/map_packing.h"
#include "system/translate.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// Chat programs take _ and - for markup or for the end of a sentence, so Base64 will not do.
static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
static const char MARK[] = "#map=";

enum { BASE = sizeof DIGITS - 1, MARK_SIZE = sizeof MARK - 1 };
enum { GROUP_BYTES = 8, GROUP_DIGITS = 11 };
// These are places among the digits. The version is first.
enum { LENGTH_AT = 1, LENGTH_CHECK_AT = 4, CHECK_AT = 5, BODY_AT = 9 };

// This returns -1 for what is no digit.
static int value_of(int character) {
    const char *found = character ? strchr(DIGITS, character) : NULL;
    return found ? (int)(found - DIGITS) : -1;
}

// The lowest digit is first, and what does not fit is left out.
static void put_number(char *digits, int count, uint64_t value) {
    for (int i = 0; i < count; i++) {
        digits[i] = DIGITS[value % BASE];
        value /= BASE;
    }
}

static uint64_t number_at(const char *digits, int count) {
    uint64_t value = 0;
    for (int i = count - 1; i >= 0; i--) {
        value = value * BASE + (uint64_t)value_of(digits[i]);
    }
    return value;
}

// The length has a check of its own, or a change to it would look like a cut.
static char length_check(const char *digits) {
    uint64_t sum = 0;
    for (int i = LENGTH_AT; i < LENGTH_CHECK_AT; i++) {
        sum += number_at(digits + i, 1);
    }
    return DIGITS[sum % BASE];
}

static int body_length(const char *digits) {
    return (int)number_at(digits + LENGTH_AT, LENGTH_CHECK_AT - LENGTH_AT);
}

static void put_check(char *check, const char *body, size_t length) {
    put_number(check, BODY_AT - CHECK_AT, crc32_z(0, (const Bytef *)body, length));
}

static size_t digits_for(size_t bytes) {
    return (bytes * GROUP_DIGITS + GROUP_BYTES - 1) / GROUP_BYTES;
}

static void put_body(char *body, const Bytes *packed) {
    for (Reader reader = reader_of(packed->data, packed->size); reader.left > 0;
         body += GROUP_DIGITS) {
        int size = min_int((int)reader.left, GROUP_BYTES);
        put_number(body, (int)digits_for((size_t)size), reader_fixed(&reader, size));
    }
}

static void take_body(const char *body, int length, Bytes *packed) {
    for (int at = 0; at < length; at += GROUP_DIGITS) {
        int count = min_int(length - at, GROUP_DIGITS);
        bytes_put_fixed(packed, number_at(body + at, count), count * GROUP_BYTES / GROUP_DIGITS);
    }
}

bool map_link_write(const Map *map, MapLink *link, Error *error) {
    Bytes packed = {0};
    map_pack(map, &packed);
    size_t length = digits_for(packed.size);
    size_t total = MARK_SIZE + BODY_AT + length;
    if (total > MAP_LINK_MOST_CHARACTERS) {
        bytes_free(&packed);
        return FAIL(
            error,
            _("This map is too large for a link. It needs %zu characters, and a link has at "
              "most %d."),
            total, MAP_LINK_MOST_CHARACTERS);
    }
    snprintf(link->text, sizeof link->text, "%s%c", MARK, DIGITS[MAP_LINK_VERSION]);
    char *digits = link->text + MARK_SIZE;
    put_number(digits + LENGTH_AT, LENGTH_CHECK_AT - LENGTH_AT, length);
    digits[LENGTH_CHECK_AT] = length_check(digits);
    put_body(digits + BODY_AT, &packed);
    put_check(digits + CHECK_AT, digits + BODY_AT, length);
    link->text[total] = '\0';
    bytes_free(&packed);
    return true;
}

// This undoes percent-encoding, and leaves out what a mail program adds as it breaks and quotes a
// line. Beyond ASCII, those are blanks and hyphens of other kinds. The caller frees the result.
static char *as_it_was_sent(const char *pasted) {
    Bytes text = {0};
    for (const char *next = pasted; *next && next - pasted < MAP_LINK_MOST_PASTED_BYTES; next++) {
        uint8_t byte = (uint8_t)*next;
        if (byte == '%' && isxdigit((uint8_t)next[1]) && isxdigit((uint8_t)next[2])) {
            byte = (uint8_t)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 2;
        }
        if (byte > ' ' && byte <= '~' && byte != '>') {
            bytes_append(&text, &byte, 1);
        }
    }
    bytes_put_fixed(&text, 0, 1);
    return (char *)text.data;
}

// This returns where the digits start, or NULL.
static const char *after_mark(const char *text) {
    const char *mark = strstr(text, MARK);
    if (mark) {
        return mark + MARK_SIZE;
    }
    mark = strstr(text, MARK + 1);
    bool is_in_query = mark && mark > text && strchr("?&", mark[-1]);
    return mark && !is_in_query ? mark + MARK_SIZE - 1 : NULL;
}

bool map_link_is_in(const char *pasted) {
    char *text = as_it_was_sent(pasted);
    bool found = after_mark(text) != NULL;
    free(text);
    return found;
}

static bool refuse_as_changed(Error *error) {
    return FAIL(error,
                _("This link was changed on the way, so its map is damaged. Ask for it to be "
                  "sent again."));
}

static bool refuse_as_too_large(Error *error) {
    return FAIL(error, _("This link is too large. A link to a map has at most %d characters."),
                MAP_LINK_MOST_CHARACTERS);
}

// A full stop or a bracket may follow a cut, but more digits after one mean that it replaced one.
static bool require_digits(const char *digits, size_t count, Error *error) {
    size_t found = strspn(digits, DIGITS);
    if (found >= count) {
        return true;
    }
    if (digits[found] && strlen(digits) >= count && strpbrk(digits + found, DIGITS)) {
        return refuse_as_changed(error);
    }
    return FAIL(error,
                _("This link was cut short, so part of its map is missing. Copy all of it, or "
                  "ask for it to be sent again."));
}

static bool read_digits(const char *digits, Map *map, Error *error) {
    int version = value_of(digits[0]);
    if (version > MAP_LINK_VERSION) {
        return FAIL(error, _("This link is from a later version of Snakefold. Open it in a newer "
                             "game than this one."));
    }
    if (!require_digits(digits, BODY_AT, error)) {
        return false;
    }
    if (version != MAP_LINK_VERSION || digits[LENGTH_CHECK_AT] != length_check(digits)) {
        return refuse_as_changed(error);
    }
    int length = body_length(digits);
    if (MARK_SIZE + BODY_AT + length > MAP_LINK_MOST_CHARACTERS) {
        return refuse_as_too_large(error);
    }
    if (!require_digits(digits, BODY_AT + (size_t)length, error)) {
        return false;
    }
    char check[BODY_AT - CHECK_AT];
    put_check(check, digits + BODY_AT, (size_t)length);
    if (memcmp(check, digits + CHECK_AT, sizeof check) != 0) {
        return refuse_as_changed(error);
    }
    Bytes packed = {0};
    take_body(digits + BODY_AT, length, &packed);
    bool good = map_unpack((Payload){packed.data, packed.size}, map, error);
    bytes_free(&packed);
    return good;
}

bool map_link_read(const char *pasted, Map *map, Error *error) {
    *map = (Map){0};
    if (strnlen(pasted, MAP_LINK_MOST_PASTED_BYTES + 1) > MAP_LINK_MOST_PASTED_BYTES) {
        return refuse_as_too_large(error);
    }
    char *text = as_it_was_sent(pasted);
    const char *digits = after_mark(text);
    bool good = digits && read_digits(digits, map, error);
    if (!digits) {
        error_format(error, _("This is not a link to a map, or it was cut short. Such a link has "
                              "“#map=” in it."));
    }
    free(text);
    return good;
}

MapLink map_link_alone(const char *pasted) {
    MapLink link = {0};
    char *text = as_it_was_sent(pasted);
    const char *digits = after_mark(text);
    if (digits) {
        snprintf(link.text, sizeof link.text, "%s%.*s", MARK, BODY_AT + body_length(digits),
                 digits);
    }
    free(text);
    return link;
}
