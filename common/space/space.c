#include "space/space.h"

#include "base/alloc.h"

#include <stdlib.h>

static const Link CLOSED = {.cell = CELL_NONE};

static Link seam(const Map *map, Topology topology, int x, int y, Side side) {
    bool sideways = side_dx(side) != 0;
    int flipped_x = map->width - 1 - x;
    int flipped_y = map->height - 1 - y;
    if (topology == TOPOLOGY_PLANE) {
        return CLOSED;
    }
    if (topology == TOPOLOGY_SPHERE) {
        return (Link){.cell = sideways ? map_cell(map, x, flipped_y) : map_cell(map, flipped_x, y),
                      .entry = (uint8_t)side};
    }
    Link link = {.entry = (uint8_t)side_opposite(side)};
    link.mirrored = topology == TOPOLOGY_PROJECTIVE || (topology == TOPOLOGY_KLEIN && sideways);
    link.cell = map_cell(map, sideways || link.mirrored ? flipped_x : x,
                         !sideways || link.mirrored ? flipped_y : y);
    return link;
}

Link space_gluing(const Map *map, Topology topology, Cell cell, Side side) {
    int x = map_x(map, cell);
    int y = map_y(map, cell);
    int next_x = x + side_dx(side);
    int next_y = y + side_dy(side);
    if (next_x < 0 || next_y < 0 || next_x >= map->width || next_y >= map->height) {
        return seam(map, topology, x, y, side);
    }
    return (Link){.cell = map_cell(map, next_x, next_y), .entry = (uint8_t)side_opposite(side)};
}

// This returns the cell's row, made from the plain gluing on first use. It is good until the next
// call.
static LinkRow *row_for(Space *space, Cell cell) {
    if (space->row_of_cell[cell] == 0) {
        space->rows =
            alloc_reserve(space->rows, &space->row_capacity, space->row_count + 1, sizeof(LinkRow));
        LinkRow *row = &space->rows[space->row_count++];
        for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
            for (int side = 0; side < SIDE_COUNT; side++) {
                row->links[topology][side] = space_gluing(&space->map, topology, cell, side);
            }
        }
        space->row_of_cell[cell] = space->row_count;
        bits_flip(space->has_row, cell);
    }
    return &space->rows[space->row_of_cell[cell] - 1];
}

static void open_portal_side(Space *space, Cell cell, Side side, Link link) {
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        Link displaced = space_gluing(&space->map, topology, cell, side);
        if (displaced.cell != CELL_NONE) {
            Link *back = &row_for(space, displaced.cell)->links[topology][displaced.entry];
            if (!back->portal) {
                *back = CLOSED;
            }
        }
        row_for(space, cell)->links[topology][side] = link;
    }
}

// Portal ends extend east or south, which is to the right of a snake heading north or east.
static bool extends_to_the_right(Side heading) {
    return heading == SIDE_NORTH || heading == SIDE_EAST;
}

static void open_portal(Space *space, const Portal *portal) {
    Side in = portal->ends[0].side;
    Side out = portal->ends[1].side;
    bool aligned = extends_to_the_right(in) == extends_to_the_right(side_opposite(out));
    for (int offset = 0; offset < portal->width; offset++) {
        int far_offset = aligned != portal->mirror ? offset : portal->width - 1 - offset;
        Cell near = portal_end_cell(&space->map, portal->ends[0], offset);
        Cell far = portal_end_cell(&space->map, portal->ends[1], far_offset);
        Link there = {
            .cell = far, .entry = (uint8_t)out, .mirrored = portal->mirror, .portal = true};
        Link back = {
            .cell = near, .entry = (uint8_t)in, .mirrored = portal->mirror, .portal = true};
        open_portal_side(space, near, in, there);
        open_portal_side(space, far, out, back);
    }
}

void cell_list_add(CellList *list, Cell cell) {
    list->cells = alloc_reserve(list->cells, &list->capacity, list->count + 1, sizeof cell);
    list->cells[list->count++] = cell;
}

static void list_floor(Space *space) {
    for (Cell cell = 0; cell < map_cell_count(&space->map); cell++) {
        Tile tile = space->map.tiles[cell];
        if (!tile_is_solid(tile) && !tile_is_trigger(tile)) {
            cell_list_add(&space->floor, cell);
        }
        if (tile == TILE_SPAWN) {
            cell_list_add(&space->spawns, cell);
        }
    }
}

Space *space_create(Map *map) {
    Space *space = alloc_zeroed(1, sizeof *space);
    space->map = *map;
    *map = (Map){0};
    const Map *own = &space->map;
    space->has_row = bits_create(map_cell_count(own));
    space->row_of_cell = alloc_zeroed((size_t)map_cell_count(own), sizeof *space->row_of_cell);
    for (int side = 0; side < SIDE_COUNT; side++) {
        space->neighbour_offset[side] = side_dy(side) * own->width + side_dx(side);
    }
    for (int x = 0; x < own->width; x++) {
        row_for(space, map_cell(own, x, 0));
        row_for(space, map_cell(own, x, own->height - 1));
    }
    for (int y = 0; y < own->height; y++) {
        row_for(space, map_cell(own, 0, y));
        row_for(space, map_cell(own, own->width - 1, y));
    }
    for (int i = 0; i < own->portal_count; i++) {
        open_portal(space, &own->portals[i]);
        if (own->portals[i].mirror) {
            space->can_mirror = true;
        }
    }
    if (map_can_become(own, TOPOLOGY_KLEIN) || map_can_become(own, TOPOLOGY_PROJECTIVE)) {
        space->can_mirror = true;
    }
    list_floor(space);
    return space;
}

void space_destroy(Space *space) {
    if (space) {
        map_free(&space->map);
        free(space->has_row);
        free(space->row_of_cell);
        free(space->rows);
        free(space->floor.cells);
        free(space->spawns.cells);
        free(space);
    }
}

void space_release_map(Space *space, Map *map) {
    *map = space->map;
    space->map = (Map){0};
    space_destroy(space);
}
