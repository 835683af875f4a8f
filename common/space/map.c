#include "space/map.h"

#include <stdlib.h>

const char *const TOPOLOGY_NAMES[] = {"plane", "sphere", "torus", "klein", "projective", NULL};
const char *const MAP_KIND_NAMES[] = {"arena", "quest", NULL};
const char *const EDGES_NAMES[] = {"slide", "deadly", NULL};
const char TILE_LETTERS[] = ".x=_@*FSTKPgcdbo%+";
const char SIDE_LETTERS[] = "NESW";

void map_free(Map *map) {
    free(map->tiles);
    free(map->portals);
    *map = (Map){0};
}

Cell portal_end_cell(const Map *map, PortalEnd end, int offset) {
    return side_dx(end.side) == 0 ? map_cell(map, end.x + offset, end.y)
                                  : map_cell(map, end.x, end.y + offset);
}
