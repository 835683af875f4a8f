// The table of links says where each side of each cell leads, in each topology. It never changes
// once built, so a fold costs nothing, arenas share one, and a forecast can look past a fold.
#pragma once

#include "base/bits.h"
#include "space/map.h"

typedef struct {
    // This is CELL_NONE where the side is closed.
    Cell cell;
    // This is the Side of `cell` that the link arrives through.
    uint8_t entry;
    bool mirrored;
    bool portal;
} Link;

typedef struct {
    Link links[TOPOLOGY_COUNT][SIDE_COUNT];
} LinkRow;

typedef struct {
    Cell *cells;
    int count;
    int capacity;
} CellList;

void cell_list_add(CellList *list, Cell cell);

// This owns its map. Only cells at a border or a portal have a row; the rest have ordinary
// neighbours.
typedef struct {
    Map map;
    uint8_t *has_row;
    int32_t *row_of_cell;
    LinkRow *rows;
    int row_count;
    int row_capacity;
    int neighbour_offset[SIDE_COUNT];
    // Snakes and food can be put on these, which are all the tiles that are neither solid nor a
    // trigger.
    CellList floor;
    CellList spawns;
    // A snake can be mirrored here, by a portal, the map's own seams, or those of a trigger.
    bool can_mirror;
} Space;

// This takes over a valid map, and leaves `map` empty.
Space *space_create(Map *map);
void space_destroy(Space *space);
// This destroys the space, and gives the map back.
void space_release_map(Space *space, Map *map);

// This returns the link as the topology alone makes it, before any portal.
Link space_gluing(const Map *map, Topology topology, Cell cell, Side side);

// Only such a cell has links that a fold can change.
static inline bool space_has_special_links(const Space *space, Cell cell) {
    return bits_get(space->has_row, cell);
}

static inline Link space_link(const Space *space, Topology topology, Cell cell, Side side) {
    if (!space_has_special_links(space, cell)) {
        return (Link){.cell = cell + space->neighbour_offset[side],
                      .entry = (uint8_t)side_opposite(side)};
    }
    return space->rows[space->row_of_cell[cell] - 1].links[topology][side];
}

// This returns whether that side of the cell leads through a seam or a portal.
static inline bool space_crosses(const Space *space, Topology topology, Cell cell, Side side) {
    Link link = space_link(space, topology, cell, side);
    return link.portal || (link.cell != CELL_NONE && map_is_edge(&space->map, cell, side));
}

// This returns whether the link ends in a wall, a gap or a closed side.
static inline bool space_blocks(const Space *space, Link link) {
    return link.cell == CELL_NONE || tile_is_solid(space->map.tiles[link.cell]);
}
