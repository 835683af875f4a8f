#include "tool/commands.h"

#include "mapfile/map_load.h"
#include "space/regions.h"
#include "system/log.h"
#include "system/text.h"
#include "tool/sokoban_xml.h"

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
    // The parser's own line number means nothing in the collection.
    return good || FAIL(error, "level %d:%s", level, strchr(error->text, ' '));
}

int command_import(const char *file, int level) {
    Bytes text = {0};
    Bytes tiles = {0};
    Map map;
    Error error;
    int line = 0;
    bool read = file_read_text(file, SOKOBAN_MOST_BYTES, &text, &error);
    if (read && strlen((const char *)text.data) + 1 < text.size) {
        read = FAIL(&error, "%s: the file has a zero byte; save it as UTF-8 text", file);
    }
    bool good = read &&
                (sokoban_is_xml((const char *)text.data)
                     ? sokoban_xml_find_level
                     : sokoban_find_level)((const char *)text.data, level, &tiles, &line, &error) &&
                make_map(&tiles, level, &map, &error);
    bytes_free(&text);
    bytes_free(&tiles);
    if (!good) {
        log_line("%s%s%.0d%s%s", read ? file : "", line ? ":" : "", line, read ? ": " : "",
                 error.text);
        return EXIT_FAILURE;
    }
    char stem[MAP_NAME_CAPACITY - 16];
    text_copy_printable(stem, sizeof stem, path_stem(file).text);
    snprintf(map.name, sizeof map.name, "%s %d", stem, level);
    clear_outside(&map);
    return print_map(&map);
}
