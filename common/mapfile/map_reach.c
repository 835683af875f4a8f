#include "mapfile/map_reach.h"

#include "base/alloc.h"
#include "space/regions.h"
#include "system/translate.h"

#include <stdlib.h>

enum { IN_PLAY = 1, HAS_A_PURPOSE = 2 };

// This returns the flags above for each label. An arena is played in its largest region, and a
// quest round its spawns.
static uint8_t *mark_regions(const Map *map, const Regions *regions) {
    uint8_t *marks = alloc_zeroed((size_t)map_cell_count(map) + 1, 1);
    if (map->kind == MAP_ARENA) {
        marks[regions->largest] = IN_PLAY | HAS_A_PURPOSE;
        return marks;
    }
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        if (tile_is_spawn(tile)) {
            marks[regions->labels[cell]] |= IN_PLAY;
        }
        if (tile_is_trigger(tile) || tile == TILE_GOAL || tile_starts_with_box(tile) ||
            tile_is_food(tile)) {
            marks[regions->labels[cell]] |= HAS_A_PURPOSE;
        }
    }
    return marks;
}

// This returns whether a trigger in play makes another topology possible.
static bool find_triggers(const Map *map, const Regions *regions, const uint8_t *marks,
                          bool *possible) {
    bool found = false;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        if (tile_is_trigger(tile) && marks[regions->labels[cell]] & IN_PLAY &&
            !possible[trigger_topology(tile)]) {
            possible[trigger_topology(tile)] = true;
            found = true;
        }
    }
    return found;
}

enum { FOOD_OUT_OF_REACH, GOAL_OUT_OF_REACH, SPAWN_CUT_OFF, FAULT_COUNT };

static Text describe(int fault, int x, int y) {
    if (fault == FOOD_OUT_OF_REACH) {
        return text_of(_("food is out of reach at %d,%d"), x, y);
    }
    if (fault == GOAL_OUT_OF_REACH) {
        return text_of(_("a goal is out of reach at %d,%d"), x, y);
    }
    return text_of(_("a spawn is cut off from the rest at %d,%d"), x, y);
}

static void warn(const char *file, const Map *map, const Regions *regions, const uint8_t *marks,
                 MapWarnings *warnings) {
    for (int fault = 0; fault < FAULT_COUNT && warnings->count < MAP_MOST_WARNINGS; fault++) {
        Cell first = CELL_NONE;
        int count = 0;
        for (Cell cell = map_cell_count(map) - 1; cell >= 0; cell--) {
            Tile tile = map->tiles[cell];
            int mark = marks[regions->labels[cell]];
            const bool faulty[] = {tile_is_food(tile) && !(mark & IN_PLAY),
                                   tile == TILE_GOAL && !(mark & IN_PLAY),
                                   tile_is_spawn(tile) && !(mark & HAS_A_PURPOSE)};
            if (faulty[fault]) {
                first = cell;
                count++;
                map_warnings_mark(warnings, cell);
            }
        }
        if (count == 0) {
            continue;
        }
        Text cause = describe(fault, map_x(map, first), map_y(map, first));
        if (count > 1) {
            // Translators: the first part ends with the place of one cell, and this counts the
            // others.
            cause = text_of(ngettext("%s and %d more", "%s and %d more", count - 1), cause.text,
                            count - 1);
        }
        warnings->warnings[warnings->count++] = text_of("%s: warning: %s", file, cause.text);
    }
}

void map_warn_of_unreachable(const char *file, const Space *space, MapWarnings *warnings) {
    bool possible[TOPOLOGY_COUNT] = {0};
    possible[space->map.topology] = true;
    for (bool growing = true; growing;) {
        Regions regions = regions_find(space, possible);
        uint8_t *marks = mark_regions(&space->map, &regions);
        growing = find_triggers(&space->map, &regions, marks, possible);
        if (!growing) {
            warn(file, &space->map, &regions, marks, warnings);
        }
        free(marks);
        free(regions.labels);
    }
}
