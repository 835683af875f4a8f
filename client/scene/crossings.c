#include "scene/crossings.h"

#include <string.h>

bool map_is_a_flat_board(const Map *map) {
    return map->kind == MAP_QUEST && map->width <= FLAT_BOARD_LARGEST_SIDE &&
           map->height <= FLAT_BOARD_LARGEST_SIDE && map->fixture_count == 0 && !map->room_size &&
           !map->field[0];
}

static void number_ways(Crossings *crossings, const Space *space, Topology topology, Side side,
                        bool portals, uint16_t *count) {
    const Map *map = &space->map;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Link link = space_link(space, topology, cell, side);
        if (link.portal == portals && space_crosses(space, topology, cell, side) &&
            !crossings->numbers[cell][side] && !tile_is_solid(map->tiles[cell]) &&
            !space_blocks(space, link)) {
            *count += 1;
            crossings->numbers[cell][side] = *count;
            crossings->numbers[link.cell][link.entry] = *count;
        }
    }
}

void crossings_find(Crossings *crossings, const Space *space, Topology topology) {
    static const Side ORDER[SIDE_COUNT] = {SIDE_NORTH, SIDE_WEST, SIDE_SOUTH, SIDE_EAST};
    memset(crossings, 0, sizeof *crossings);
    uint16_t count = 0;
    for (int i = 0; i < SIDE_COUNT; i++) {
        number_ways(crossings, space, topology, ORDER[i], false, &count);
    }
    for (int i = 0; i < SIDE_COUNT; i++) {
        number_ways(crossings, space, topology, ORDER[i], true, &count);
    }
}
