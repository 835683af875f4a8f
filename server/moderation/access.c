#include "moderation/access.h"

#include "base/alloc.h"
#include "system/files.h"
#include "system/lines.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_MOST_BYTES = 16 << 20 };

static bool add_key(KeyList *list, const char *text, Error *error) {
    list->keys = alloc_reserve(list->keys, &list->capacity, list->count + 1, sizeof(Key));
    if (!key_from_text(text, &list->keys[list->count++])) {
        return FAIL(error, "'%.80s' is not a key, which has 64 hexadecimal digits", text);
    }
    if (list->count > MOST_LISTED_KEYS) {
        return FAIL(error, "a list has at most %d keys", MOST_LISTED_KEYS);
    }
    return true;
}

// What follows a key on its line is a note of whose it is.
static bool add_lines(KeyList *list, Lines *lines, Error *error) {
    for (char *line = lines_next(lines); line; line = lines_next(lines)) {
        if (lines->has_zero) {
            return FAIL(error, "this is not UTF-8 text");
        }
        line = skip_blanks(line);
        line[strcspn(line, " \t,#;")] = '\0';
        if (line[0] && !add_key(list, line, error)) {
            return false;
        }
    }
    return true;
}

static bool add_file(KeyList *list, const char *path, Error *error) {
    Bytes file = {0};
    bool good = file_read_text(path, FILE_MOST_BYTES, &file, error);
    if (good) {
        Lines lines = {.rest = (char *)file.data, .end = (char *)file.data + file.size - 1};
        if (!add_lines(list, &lines, error)) {
            good = FAIL(error, "%s:%d: %s", path, lines.number, error->text);
        }
    }
    bytes_free(&file);
    return good;
}

static bool add_words(KeyList *list, char *words, Error *error) {
    char *rest = NULL;
    for (char *word = strtok_r(words, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        if (!add_key(list, word, error)) {
            return false;
        }
    }
    return true;
}

static int compare_keys(const void *first, const void *second) {
    return memcmp(first, second, sizeof(Key));
}

bool key_list_load(KeyList *list, const char *items, const char *base, Error *error) {
    Path item;
    while (path_list_next(&items, &item)) {
        bool is_file = strpbrk(item.text, "./");
        bool added = is_file ? add_file(list, path_from(base, item.text).text, error)
                             : add_words(list, item.text, error);
        if (!added) {
            return false;
        }
    }
    if (list->count > 0) {
        qsort(list->keys, (size_t)list->count, sizeof(Key), compare_keys);
    }
    return true;
}

bool key_list_has(const KeyList *list, const Key *key) {
    return list->count > 0 &&
           bsearch(key, list->keys, (size_t)list->count, sizeof *key, compare_keys);
}

void access_free(Access *access) {
    free(access->moderators.keys);
    free(access->allowed.keys);
    *access = (Access){0};
}

bool access_allows(const Access *access, const Key *key) {
    return !access->is_limited || key_list_has(&access->allowed, key) ||
           key_list_has(&access->moderators, key);
}
