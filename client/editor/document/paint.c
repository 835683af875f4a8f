#include "document/paint.h"

#include "base/alloc.h"

#include <stdlib.h>

void paint_cell(const Paint *paint, Cell cell) {
    if (cell == CELL_NONE) {
        return;
    }
    Map *map = paint->map;
    Transforms images = symmetry_transforms(paint->symmetry, map);
    for (int i = 0; i < images.count; i++) {
        Spot spot =
            transform_spot(images.items[i], map, (Spot){map_x(map, cell), map_y(map, cell)});
        map->tiles[map_cell(map, spot.x, spot.y)] = (uint8_t)paint->tile;
    }
}

void paint_area(const Paint *paint, Area area) {
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            paint_cell(paint, unrolled_cell(paint->map, (Spot){x, y}));
        }
    }
}

void paint_fill(const Paint *paint, Cell cell) {
    const Map *map = paint->map;
    uint8_t *seen = bits_create(map_cell_count(map));
    CellList found = {0};
    cell_list_add(&found, cell);
    bits_flip(seen, cell);
    for (int next = 0; next < found.count; next++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            Cell beside = space_link(paint->links, map->topology, found.cells[next], side).cell;
            if (beside != CELL_NONE && !bits_get(seen, beside) &&
                map->tiles[beside] == map->tiles[cell]) {
                bits_flip(seen, beside);
                cell_list_add(&found, beside);
            }
        }
    }
    for (int i = 0; i < found.count; i++) {
        paint_cell(paint, found.cells[i]);
    }
    free(found.cells);
    free(seen);
}

Pen pen_put_down(const Paint *paint, Spot spot) {
    paint_cell(paint, map_cell(paint->map, spot.x, spot.y));
    return (Pen){
        .pointer = spot, .place = spot, .ways = {SIDE_NORTH, SIDE_EAST, SIDE_SOUTH, SIDE_WEST}};
}

// The fence behind a portal stops a snake, but not a pen.
static Link link_for_pen(const Paint *paint, Spot place, Side side) {
    const Map *map = paint->map;
    if (!spot_is_on_map(map, place)) {
        return (Link){.cell = CELL_NONE};
    }
    Cell cell = map_cell(map, place.x, place.y);
    Link link = space_link(paint->links, map->topology, cell, side);
    return link.portal ? link : space_gluing(map, map->topology, cell, side);
}

static void step(Pen *pen, const Paint *paint, Side way) {
    const Map *map = paint->map;
    Side side = pen->ways[way];
    Link link = link_for_pen(paint, pen->place, side);
    pen->pointer = (Spot){pen->pointer.x + side_dx(way), pen->pointer.y + side_dy(way)};
    if (link.cell == CELL_NONE) {
        pen->place = (Spot){pen->place.x + side_dx(side), pen->place.y + side_dy(side)};
    } else {
        pen->place = (Spot){map_x(map, link.cell), map_y(map, link.cell)};
        for (int i = 0; i < SIDE_COUNT; i++) {
            pen->ways[i] = side_carried(pen->ways[i], side, (Side)link.entry, link.mirrored);
        }
    }
    if (spot_is_on_map(map, pen->place)) {
        paint_cell(paint, map_cell(map, pen->place.x, pen->place.y));
    }
}

void pen_move(Pen *pen, const Paint *paint, Spot to) {
    int64_t across = abs(to.x - pen->pointer.x);
    int64_t down = abs(to.y - pen->pointer.y);
    for (int64_t x = 0, y = 0; x < across || y < down;) {
        // The path takes whichever side of its cell the true line meets first.
        if ((2 * x + 1) * down < (2 * y + 1) * across) {
            step(pen, paint, to.x > pen->pointer.x ? SIDE_EAST : SIDE_WEST);
            x++;
        } else {
            step(pen, paint, to.y > pen->pointer.y ? SIDE_SOUTH : SIDE_NORTH);
            y++;
        }
    }
}
