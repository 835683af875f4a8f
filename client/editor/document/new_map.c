#include "document/new_map.h"

#include "base/alloc.h"
#include "mapfile/curved_map.h"
#include "system/translate.h"

#include <stdio.h>
#include <string.h>

static const char *const NAMES[] = {
    [NEW_QUEST] = N_("My quest"), [NEW_ARENA] = N_("My arena"), [NEW_CAVE] = N_("My cave")};

// Its waves fit the new map's size, and are the same in a mirror, so it has no seam on any surface.
static const char CAVE_FIELD[] = "cos(pi*x/6) * cos(pi*y/6) + 0.4*cos(pi*x/3) + (z/8)^2";

bool map_has_new_maps_name(const Map *map) {
    for (int kind = 0; kind < COUNT_OF(NAMES); kind++) {
        if (strcmp(map->name, translated(NAMES[kind])) == 0) {
            return true;
        }
    }
    return false;
}

static Map bare_map(NewMapKind kind, Topology topology, int width, int height) {
    Map map = {.topology = topology,
               .start_length = 3,
               .pull = true,
               .width = width,
               .height = height,
               .tiles = alloc_zeroed((size_t)width * (size_t)height, 1)};
    snprintf(map.name, sizeof map.name, "%s", translated(NAMES[kind]));
    return map;
}

static Map new_quest(Topology topology) {
    Map map = bare_map(NEW_QUEST, topology, 8, 6);
    map.kind = MAP_QUEST;
    map.view = VIEW_UNFOLDED;
    map.tiles[map_cell(&map, 1, 1)] = TILE_SPAWN;
    map.tiles[map_cell(&map, 5, 3)] = TILE_GOAL;
    return map;
}

static Map new_cave(Topology topology, bool is_tube) {
    Map map = bare_map(NEW_CAVE, topology, is_tube ? 48 : 36, is_tube ? 24 : 36);
    snprintf(map.field, sizeof map.field, "%s", CAVE_FIELD);
    map.threshold = 0.8;
    map.rock_is_pending = true;
    map.view = VIEW_UNFOLDED;
    return map;
}

Map new_map(NewMapKind kind, Topology topology) {
    bool is_tube = topology == TOPOLOGY_TORUS || topology == TOPOLOGY_KLEIN;
    switch (kind) {
    case NEW_QUEST:
        return new_quest(topology);
    case NEW_ARENA:
        return bare_map(NEW_ARENA, topology, is_tube ? 56 : 40, is_tube ? 32 : 40);
    case NEW_CAVE:
        return new_cave(topology, is_tube);
    case NEW_CUBE:
        return curved_map_generate(CURVED_CUBE, 0);
    default:
        return curved_map_generate(CURVED_HYPERBOLIC, 0);
    }
}
