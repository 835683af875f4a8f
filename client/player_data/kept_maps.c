#include "player_data/kept_maps.h"

#include "mapfile/map_text.h"
#include "net/keys.h"
#include "platform/file_list.h"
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

Text kept_maps_stem(const char *title) {
    enum { LONGEST_STEM = 40 };
    Text stem = {0};
    int size = 0;
    for (; *title && size < LONGEST_STEM; title++) {
        if (isalnum((unsigned char)*title)) {
            stem.text[size++] = (char)tolower((unsigned char)*title);
        } else if ((*title == ' ' || *title == '-') && size > 0) {
            stem.text[size++] = '-';
        }
    }
    return size > 0 ? stem : text_of("map");
}

Path kept_maps_place(const char *title, const Bytes *text) {
    Text stem = kept_maps_stem(title);
    Path folder = path_for_user(USER_DATA, "maps");
    Path path = path_of("%s/%s.map", folder.text, stem.text);
    if (is_free_or_same(&path, text)) {
        return path;
    }
    Key hash = key_from_hash(text->data, text->size);
    return path_of("%s/%s-%.8s.map", folder.text, stem.text, key_text(&hash).text);
}

bool kept_maps_add(const char *title, const Bytes *text, Path *path, Error *error) {
    *path = kept_maps_place(title, text);
    return directory_create(path_folder(path->text).text, error) &&
           file_create_whole(path->text, text->data, text->size, error);
}

static FileList own_maps(void) {
    FileList files = {0};
    file_list_add(&files, path_for_user(USER_DATA, "maps").text, "*.map");
    return files;
}

json_t *kept_maps_export(void) {
    json_t *maps = json_object();
    FileList files = own_maps();
    for (int i = 0; i < files.count; i++) {
        Bytes text = {0};
        if (file_read(files.paths[i].text, MAP_MOST_BYTES, &text, &(Error){0})) {
            json_object_set_new(maps, path_stem(files.paths[i].text).text,
                                json_stringn((const char *)text.data, text.size));
        }
        bytes_free(&text);
    }
    file_list_free(&files);
    return maps;
}

static bool is_among(const FileList *files, const Bytes *text) {
    for (int i = 0; i < files->count; i++) {
        if (file_size(files->paths[i].text) == (int64_t)text->size &&
            is_free_or_same(&files->paths[i], text)) {
            return true;
        }
    }
    return false;
}

bool kept_maps_import(json_t *maps, Error *error) {
    if (json_object_size(maps) > FILE_LIST_MOST_FILES) {
        return FAIL(error, "the identity has more than %d maps", FILE_LIST_MOST_FILES);
    }
    FileList files = own_maps();
    bool good = true;
    for (void *map = json_object_iter(maps); map && good; map = json_object_iter_next(maps, map)) {
        const json_t *value = json_object_iter_value(map);
        Bytes text = {0};
        bytes_append(&text, json_string_value(value), json_string_length(value));
        if (text.size > 0 && !is_among(&files, &text)) {
            good = kept_maps_add(json_object_iter_key(map), &text, &(Path){0}, error);
        }
        bytes_free(&text);
    }
    file_list_free(&files);
    return good;
}
