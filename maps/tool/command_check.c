#include "tool/commands.h"

#include "base/alloc.h"
#include "mapfile/map_load.h"
#include "mapfile/map_text.h"
#include "rules/referee.h"
#include "space/regions.h"
#include "space/space.h"
#include "system/files.h"
#include "system/json_line.h"
#include "system/log.h"
#include "system/text.h"

#include <stdio.h>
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

static void warn(const char *file, const Map *map, const Regions *regions, const uint8_t *marks,
                 MapWarnings *warnings) {
    static const char *const FAULTS[] = {"food is out of reach", "a goal is out of reach",
                                         "a spawn is cut off from the rest"};
    for (int fault = 0; fault < COUNT_OF(FAULTS) && warnings->count < MAP_MOST_WARNINGS; fault++) {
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
            }
        }
        if (count == 0) {
            continue;
        }
        Text *warning = &warnings->warnings[warnings->count++];
        *warning = text_of("%s: warning: %s at %d,%d", file, FAULTS[fault], map_x(map, first),
                           map_y(map, first));
        if (count > 1) {
            text_append(warning, " and %d more", count - 1);
        }
    }
}

// Walls, gaps and the triggers that can be reached count. Doors and boxes do not.
static void warn_of_unreachable(const char *file, const Space *space, MapWarnings *warnings) {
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

static json_t *json_printable(const char *text) {
    // The text may be a whole path.
    char printable[PATH_MAX];
    text_copy_printable(printable, sizeof printable, text);
    return json_string(printable);
}

static void report(const char *file, const Map *map, const MapWarnings *warnings, bool json) {
    json_t *warning_list = json_array();
    for (int i = 0; i < warnings->count; i++) {
        log_line("%s", warnings->warnings[i].text);
        json_array_append_new(warning_list, json_printable(warnings->warnings[i].text));
    }
    json_t *result = json_pack(
        "{so sb ss ss ss si si si so}", "file", json_printable(file), "ok", true, "name", map->name,
        "kind", MAP_KIND_NAMES[map->kind], "topology", TOPOLOGY_NAMES[map->topology], "width",
        map->width, "height", map->height, "portals", map->portal_count, "warnings", warning_list);
    if (json) {
        json_line_print(result);
        return;
    }
    printf("%s: ok: \"%s\", %dx%d %s %s, portals: %d\n",
           json_string_value(json_object_get(result, "file")), map->name, map->width, map->height,
           TOPOLOGY_NAMES[map->topology], MAP_KIND_NAMES[map->kind], map->portal_count);
    json_decref(result);
}

static void report_failure(const char *file, const Error *error, bool json) {
    log_line("%s", error->text);
    if (json) {
        json_line_print(json_pack("{so sb so}", "file", json_printable(file), "ok", false, "error",
                                  json_printable(error->text)));
    }
}

static bool check(const char *file, bool json) {
    Map map;
    MapWarnings warnings = {0};
    Error error;
    if (!map_load(file, &map, &warnings, &error)) {
        report_failure(file, &error, json);
        return false;
    }
    Space *space = space_create(&map);
    if (!referee_check_map(space, file, &error)) {
        report_failure(file, &error, json);
        space_destroy(space);
        return false;
    }
    warn_of_unreachable(file, space, &warnings);
    report(file, &space->map, &warnings, json);
    space_destroy(space);
    return true;
}

int command_check(char *const *maps, int count, bool json) {
    int status = EXIT_SUCCESS;
    for (int i = 0; i < count; i++) {
        if (!check(maps[i], json)) {
            status = EXIT_FAILURE;
        }
    }
    return status;
}
