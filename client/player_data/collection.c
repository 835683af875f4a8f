#include "player_data/collection.h"

#include "mapfile/map_text.h"
#include "player_data/kept_maps.h"
#include "sokoban/import.h"
#include "system/translate.h"

#include <string.h>

static bool count_levels(const char *path, Collection *collection, Error *error) {
    const Bytes *text = &collection->text;
    // Such a file is far more likely a picture than a collection in another encoding.
    if (memchr(text->data, 0, text->size - 1)) {
        return FAIL(error, _("%s: the file is not UTF-8 text, as maps and Sokoban collections are"),
                    path);
    }
    if (!sokoban_count(path, text, &collection->count, error)) {
        return false;
    }
    if (collection->count == 0) {
        return FAIL(
            error, _("%s: the file has no Sokoban levels, and is not named .map or .replay"), path);
    }
    return true;
}

bool collection_open(const char *path, Collection *collection, Error *error) {
    const char *slash = strrchr(path, '/');
    *collection = (Collection){.name = path_of("%s", slash ? slash + 1 : path)};
    if (!file_read_text(path, COLLECTION_MOST_BYTES, &collection->text, error) ||
        !count_levels(path, collection, error)) {
        collection_free(collection);
        return false;
    }
    return true;
}

void collection_free(Collection *collection) {
    bytes_free(&collection->text);
    *collection = (Collection){0};
}

bool collection_write_level(const Collection *collection, int level, Bytes *text, Error *error) {
    Map map;
    if (!sokoban_import(collection->name.text, &collection->text, level, &map, error)) {
        return false;
    }
    map_write(&map, text);
    map_free(&map);
    return true;
}

bool collection_keep_level(const Collection *collection, int level, Path *path, Error *error) {
    // The number must be part of the file's name, however long the collection's is.
    Text title = text_of("%.30s %d", path_stem(collection->name.text).text, level);
    Bytes text = {0};
    bool good = collection_write_level(collection, level, &text, error) &&
                kept_maps_add(title.text, &text, path, error);
    bytes_free(&text);
    return good;
}
