#include "player_data/kept_maps.h"

#include "net/keys.h"
#include "system/text.h"

#include <ctype.h>
#include <string.h>

static bool is_free_or_same(const Path *path, const Bytes *text) {
    if (file_size(path->text) < 0) {
        return true;
    }
    Bytes found = {0};
    bool same = file_read(path->text, text->size, &found, &(Error){0}) &&
                found.size == text->size && memcmp(found.data, text->data, text->size) == 0;
    bytes_free(&found);
    return same;
}

static Text stem_of(const char *title) {
    enum { LONGEST_STEM = 40 };
    Text stem = {0};
    int size = 0;
    for (; *title && size < LONGEST_STEM; title++) {
        if (isalnum((unsigned char)*title)) {
            stem.text[size++] = (char)tolower((unsigned char)*title);
        } else if (*title == ' ' && size > 0) {
            stem.text[size++] = '-';
        }
    }
    return size > 0 ? stem : text_of("map");
}

bool kept_maps_add(const char *title, const Bytes *text, Path *path, Error *error) {
    Text stem = stem_of(title);
    Path folder = path_for_user(USER_DATA, "maps");
    *path = path_of("%s/%s.map", folder.text, stem.text);
    if (!is_free_or_same(path, text)) {
        Key hash = key_from_hash(text->data, text->size);
        *path = path_of("%s/%s-%.8s.map", folder.text, stem.text, key_text(&hash).text);
    }
    return directory_create(folder.text, error) &&
           file_create_whole(path->text, text->data, text->size, error);
}
