#include "player_data/kept_maps.h"

#include "net/keys.h"

#include <ctype.h>
#include <string.h>

static bool is_free_or_same(const Path *path, const Bytes *text) {
    Bytes found = {0};
    bool same = file_size(path->text) < 0 ||
                (file_read(path->text, text->size, &found, &(Error){0}) &&
                 found.size == text->size && memcmp(found.data, text->data, text->size) == 0);
    bytes_free(&found);
    return same;
}

bool kept_maps_add(const char *title, const Bytes *text, Path *path, Error *error) {
    char stem[41] = "";
    for (size_t size = 0; *title && size + 1 < sizeof stem; title++) {
        if (isalnum((unsigned char)*title) || (*title == ' ' && size > 0)) {
            stem[size++] = (char)(*title == ' ' ? '-' : tolower((unsigned char)*title));
        }
    }
    Path folder = path_for_user(USER_DATA, "maps");
    *path = path_of("%s/%s.map", folder.text, stem[0] ? stem : "map");
    if (!is_free_or_same(path, text)) {
        Key hash = key_from_hash(text->data, text->size);
        *path =
            path_of("%s/%s-%.8s.map", folder.text, stem[0] ? stem : "map", key_text(&hash).text);
    }
    return directory_create(folder.text, error) &&
           file_create_whole(path->text, text->data, text->size, error);
}
