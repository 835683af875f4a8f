#include "sokoban/import.h"

#include "mapfile/map_text.h"
#include "sokoban/levels.h"
#include "space/regions.h"
#include "system/files.h"
#include "system/translate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Sokoban text writes the outside as floor.
static void clear_outside(Map *given) {
    Space *space = space_create(given);
    Map *map = &space->map;
    Regions regions = regions_find(space, (bool[TOPOLOGY_COUNT]){[TOPOLOGY_PLANE] = true});
    Cell spawn = 0;
    while (!tile_is_spawn(map->tiles[spawn])) {
        spawn++;
    }
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (map->tiles[cell] == TILE_FLOOR && regions.labels[cell] != regions.labels[spawn]) {
            map->tiles[cell] = TILE_GAP;
        }
    }
    free(regions.labels);
    space_release_map(space, given);
}

static bool make_map(const Bytes *tiles, int level, Map *map, Error *error) {
    Bytes text = {0};
    bytes_print(&text, "kind = quest\nlength = 1\npull = no\n[tiles]\n%s",
                (const char *)tiles->data);
    bool good = map_parse("", text.data, text.size, map, NULL, error);
    bytes_free(&text);
    if (!good) {
        // The parser's own line number means nothing in the collection.
        return FAIL(error, _("level %d:%s"), level, strchr(error->text, ' '));
    }
    return true;
}

static bool check_is_text(const char *file, const Bytes *contents, Error *error) {
    if (strlen((const char *)contents->data) + 1 < contents->size) {
        return FAIL(error, _("%s: the file has a zero byte; save it as UTF-8 text"), file);
    }
    return true;
}

static bool fail_at(const char *file, int line, Error *error) {
    if (line) {
        return FAIL(error, "%s:%d: %s", file, line, error->text);
    }
    return FAIL(error, "%s: %s", file, error->text);
}

bool sokoban_count(const char *file, const Bytes *contents, int *count, Error *error) {
    const char *text = (const char *)contents->data;
    if (!check_is_text(file, contents, error)) {
        return false;
    }
    if (!sokoban_is_xml(text)) {
        *count = sokoban_count_levels(text);
        return true;
    }
    int line = 0;
    if (!sokoban_xml_count_levels(text, count, &line, error)) {
        return fail_at(file, line, error);
    }
    return true;
}

bool sokoban_import(const char *file, const Bytes *contents, int level, Map *map, Error *error) {
    const char *text = (const char *)contents->data;
    if (!check_is_text(file, contents, error)) {
        return false;
    }
    Bytes tiles = {0};
    int line = 0;
    bool found = sokoban_is_xml(text) ? sokoban_xml_find_level(text, level, &tiles, &line, error)
                                      : sokoban_find_level(text, level, &tiles, &line, error);
    bool good = found && make_map(&tiles, level, map, error);
    bytes_free(&tiles);
    if (!good) {
        return fail_at(file, line, error);
    }
    char stem[MAP_NAME_CAPACITY - 16];
    text_copy_printable(stem, sizeof stem, path_stem(file).text);
    snprintf(map->name, sizeof map->name, "%s %d", stem, level);
    clear_outside(map);
    return true;
}
