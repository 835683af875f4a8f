#include "clients/key_list.h"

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
    return list->count <= MOST_LISTED_KEYS ||
           FAIL(error, "a list has at most %d keys", MOST_LISTED_KEYS);
}

// What follows a key on its line is a note of whose it is.
static bool add_file(KeyList *list, const char *path, Error *error) {
    Bytes file = {0};
    bool good = file_read_text(path, FILE_MOST_BYTES, &file, error);
    Lines lines = {(char *)file.data, good ? (char *)file.data + file.size - 1 : NULL};
    for (char *line = NULL; good && (line = lines_next(&lines));) {
        line = skip_blanks(line);
        line[strcspn(line, " \t,#;")] = '\0';
        good = lines.has_zero ? FAIL(error, "this is not UTF-8 text")
                              : !line[0] || add_key(list, line, error);
        good = good || FAIL(error, "%s:%d: %s", path, lines.number, error->text);
    }
    bytes_free(&file);
    return good;
}

static int compare_keys(const void *first, const void *second) {
    return memcmp(first, second, sizeof(Key));
}

bool key_list_load(KeyList *list, const char *items, const char *base, Error *error) {
    for (Path item; path_list_next(&items, &item);) {
        if (strpbrk(item.text, "./") && !add_file(list, path_from(base, item.text).text, error)) {
            return false;
        }
        char *rest = strpbrk(item.text, "./") ? "" : item.text;
        for (char *word = NULL; rest[0] && (word = strtok_r(rest, " \t", &rest));) {
            if (!add_key(list, word, error)) {
                return false;
            }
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
