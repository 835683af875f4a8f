// This turns a map's field into walls. Servers send the result, so no client's arithmetic has a
// say.
#include "mapfile/map_parser.h"

#include "base/alloc.h"
#include "field/field.h"
#include "space/regions.h"
#include "system/translate.h"

#include <math.h>
#include <stdlib.h>

// These are where a snake's body would be: east, south and up from the middle of the cell.
static const double PROBES[][3] = {
    {0, 0, 0.5}, {-0.3, -0.3, 0}, {0.3, -0.3, 0}, {-0.3, 0.3, 0}, {0.3, 0.3, 0}};

static bool mark_rock(MapParser *parser) {
    Map *map = parser->map;
    Field field;
    field_compile(map->field, &field, parser->error);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        for (int i = 0; i < COUNT_OF(PROBES) && map->tiles[cell] != TILE_WALL; i++) {
            double value = field_at(&field, map_x(map, cell) + 0.5 + PROBES[i][0],
                                    map_y(map, cell) + 0.5 + PROBES[i][1], PROBES[i][2]);
            if (!isfinite(value)) {
                map_parser_mark_error(parser, cell);
                return map_parser_fail(parser, parser->key_lines[KEY_FIELD],
                                       _("bad field: it has no finite value in cell %d,%d"),
                                       map_x(map, cell), map_y(map, cell));
            }
            if (value > map->threshold) {
                map->tiles[cell] = TILE_WALL;
            }
        }
    }
    return true;
}

// This keeps the largest cave, so that no food or snake starts in a pocket. It returns whether
// there is one.
static bool fill_pockets(Map *given) {
    Space *space = space_create(given);
    Map *map = &space->map;
    bool possible[TOPOLOGY_COUNT];
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        possible[topology] = map_can_become(map, topology);
    }
    Regions regions = regions_find(space, possible);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (regions.labels[cell] && regions.labels[cell] != regions.largest) {
            map->tiles[cell] = TILE_WALL;
        }
    }
    free(regions.labels);
    space_release_map(space, given);
    return regions.largest != 0;
}

bool map_carve_rock(MapParser *parser) {
    Map *map = parser->map;
    int line = parser->key_lines[KEY_FIELD];
    if (!line) {
        int stray = parser->key_lines[parser->key_lines[KEY_ROCK] ? KEY_ROCK : KEY_THRESHOLD];
        if (stray) {
            return map_parser_fail(parser, stray, _("this setting needs a field"));
        }
        return true;
    }
    if (map->kind != MAP_ARENA || map->width > MAP_LARGEST_SIDE_WITH_FIELD ||
        map->height > MAP_LARGEST_SIDE_WITH_FIELD) {
        return map_parser_fail(parser, line, _("a map with a field is an arena of at most %dx%d"),
                               MAP_LARGEST_SIDE_WITH_FIELD, MAP_LARGEST_SIDE_WITH_FIELD);
    }
    if (!map->rock_is_pending) {
        return true;
    }
    map->rock_is_pending = false;
    if (!mark_rock(parser)) {
        return false;
    }
    if (!fill_pockets(map)) {
        return map_parser_fail(parser, line, _("the field's rock covers the whole floor"));
    }
    return true;
}
