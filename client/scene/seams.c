#include "scene/seams.h"

#include "scene/palette.h"

static Cell cell_on_side(const Map *map, Side side, int along) {
    return side_dx(side) ? map_cell(map, side == SIDE_EAST ? map->width - 1 : 0, along)
                         : map_cell(map, along, side == SIDE_SOUTH ? map->height - 1 : 0);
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
        return (Seam){false};
    }
    bool comes_first = side < link.entry || (side == link.entry && half == 0);
    bool reversed = (side_dx(link.entry) ? map_y : map_x)(map, link.cell) != along;
    return (Seam){true, link.mirrored, seam_colour(comes_first ? side : link.entry),
                  scale2(side_dx(side) ? v2(0, 1) : v2(1, 0), reversed && !comes_first ? -1 : 1)};
}
