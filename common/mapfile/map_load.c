#include "mapfile/map_load.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The build tree and an installation both keep the maps here.
Path map_stock_directory(MapKind kind) {
    return path_beside_program(kind == MAP_QUEST ? "../share/snakefold/maps/quests"
                                                 : "../share/snakefold/maps/arenas");
}

static bool refuse_unknown_name(const char *name, const char *directory, Error *error) {
    error_format(error,
                 "there is no file or stock map named '%.200s'; the stock arenas are:", name);
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        if (file[0] != '.') {
            error_format(error, "%s %.*s", error->text, (int)strcspn(file, "."), file);
        }
        free(entries[i]);
    }
    free(entries);
    return false;
}

bool map_locate(const char *name_or_path, Path *path, Error *error) {
    if (!strpbrk(name_or_path, "/.")) {
        for (MapKind kind = MAP_ARENA; kind <= MAP_QUEST; kind++) {
            *path = path_of("%s/%s.map", map_stock_directory(kind).text, name_or_path);
            if (access(path->text, F_OK) == 0) {
                return true;
            }
        }
        if (access(name_or_path, F_OK) != 0) {
            return refuse_unknown_name(name_or_path, map_stock_directory(MAP_ARENA).text, error);
        }
    }
    *path = path_of("%s", name_or_path);
    return true;
}

bool map_file_is_quest(const char *name_or_path) {
    Path path;
    Bytes text = {0};
    Map map = {0};
    Error error;
    bool is_quest = map_locate(name_or_path, &path, &error) &&
                    file_read(path.text, MAP_MOST_BYTES, &text, &error) &&
                    map_parse_unchecked(path.text, text.data, text.size, &map, &error) &&
                    map.kind == MAP_QUEST;
    map_free(&map);
    bytes_free(&text);
    return is_quest;
}

int map_file_mode(const char *name_or_path) {
    Map map;
    if (!map_load(name_or_path, &map, NULL, &(Error){0})) {
        return 0;
    }
    int mode = map.mode;
    map_free(&map);
    return mode;
}

bool map_load(const char *name_or_path, Map *map, MapWarnings *warnings, Error *error) {
    Path path;
    Bytes text = {0};
    bool good = map_locate(name_or_path, &path, error) &&
                file_read(path.text, MAP_MOST_BYTES, &text, error) &&
                map_parse(path.text, text.data, text.size, map, warnings, error);
    bytes_free(&text);
    return good;
}
