#include "space/map.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

const char *const TOPOLOGY_NAMES[] = {"plane", "sphere", "torus", "klein", "projective", NULL};
const char *const MAP_KIND_NAMES[] = {"arena", "quest", NULL};
const char *const EDGES_NAMES[] = {"slide", "deadly", NULL};
const char *const VIEW_NAMES[] = {"surface", "unfolded", "first-person", "retro", NULL};
const char TILE_LETTERS[] = ".x=_@*FSTKPgcdbo%+<>";
const char SIDE_LETTERS[] = "NESW";

Map map_copy(const Map *map) {
    Map copy = *map;
    copy.tiles = alloc_zeroed((size_t)map_cell_count(map), 1);
    memcpy(copy.tiles, map->tiles, (size_t)map_cell_count(map));
    copy.portals = alloc_zeroed((size_t)map->portal_count, sizeof(Portal));
    for (int i = 0; i < map->portal_count; i++) {
        copy.portals[i] = map->portals[i];
    }
    return copy;
}

void map_free(Map *map) {
    free(map->tiles);
    free(map->portals);
    *map = (Map){0};
}

Cell portal_end_cell(const Map *map, PortalEnd end, int offset) {
    return side_dx(end.side) == 0 ? map_cell(map, end.x + offset, end.y)
                                  : map_cell(map, end.x, end.y + offset);
}

bool map_has_tile(const Map *map, Tile tile) {
    return memchr(map->tiles, (int)tile, (size_t)map_cell_count(map)) != NULL;
}

bool map_has_handed_food(const Map *map) {
    return map_has_tile(map, TILE_LEFT_FOOD) || map_has_tile(map, TILE_RIGHT_FOOD);
}

int map_floor_count(const Map *map) {
    int count = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (!tile_is_solid(map->tiles[cell])) {
            count++;
        }
    }
    return count;
}

bool map_can_become(const Map *map, Topology topology) {
    return map->topology == topology || map_has_tile(map, (Tile)(TILE_FIRST_TRIGGER + topology));
}

bool map_is_a_band(const Map *map) {
    int gaps = 0;
    while (gaps < map->width && map->tiles[gaps] == TILE_GAP) {
        gaps++;
    }
    return gaps == map->width && !map->folds &&
           (map->topology == TOPOLOGY_TORUS || map->topology == TOPOLOGY_KLEIN);
}

bool map_is_always_a_plane(const Map *map) {
    for (int topology = TOPOLOGY_SPHERE; topology < TOPOLOGY_COUNT; topology++) {
        if (map_can_become(map, topology)) {
            return false;
        }
    }
    return true;
}
