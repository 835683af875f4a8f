#include "scene/seams.h"

static Cell cell_on_side(const Map *map, Side side, int along) {
    if (side_dx(side)) {
        return map_cell(map, side == SIDE_EAST ? map->width - 1 : 0, along);
    }
    return map_cell(map, along, side == SIDE_SOUTH ? map->height - 1 : 0);
}

bool seam_changes(const Map *map, Topology from, Topology to, Side side) {
    Link before = space_gluing(map, from, cell_on_side(map, side, 0), side);
    Link after = space_gluing(map, to, cell_on_side(map, side, 0), side);
    return before.cell != CELL_NONE && (before.cell != after.cell || before.entry != after.entry);
}

// Of two glued halves, the one that comes first chooses the colour and points east or south.
Seam seam_on(const Map *map, Topology topology, Side side, int half) {
    int along = half * ((side_dx(side) ? map->height : map->width) - 1);
    Cell cell = cell_on_side(map, side, along);
    Link link = space_gluing(map, topology, cell, side);
    if (link.cell == CELL_NONE || (!side_dx(side) && map_is_a_band(map))) {
        return (Seam){.open = false};
    }
    bool comes_first = side < link.entry || (side == link.entry && half == 0);
    int far_along = side_dx(link.entry) ? map_y(map, link.cell) : map_x(map, link.cell);
    bool points_back = far_along != along && !comes_first;
    return (Seam){
        .open = true,
        .mirrored = link.mirrored,
        .colour = seam_colour(comes_first ? side : link.entry),
        .arrow = scale2(side_dx(side) ? v2(0, 1) : v2(1, 0), points_back ? -1 : 1),
    };
}
