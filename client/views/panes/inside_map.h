// What the views from inside need to know of a map, worked out once from its links.
#pragma once

#include "scene/geometry.h"

// Cells from (left, top) up to, and not including, (right, bottom).
typedef struct {
    int left;
    int top;
    int right;
    int bottom;
} CellBox;

// A straight run of cell sides that all lead on in the same way, and not to their neighbours on the
// map: a portal or a seam. No two cross.
typedef struct {
    // The run goes east or south from this cell.
    Cell cell;
    Side side;
    Link link;
    int width;
    int island;
    vec2s ends[2];
} Opening;

typedef struct {
    Opening *items;
    int count;
    int capacity;
} Openings;

// Borrows the space, and owns the rest.
typedef struct {
    const Space *space;
    Openings openings[TOPOLOGY_COUNT];
    // On a map that is always a plane, parts that only portals join are islands, and from each the
    // others can be seen only through portals. Any other map is one island. Island 0 is nowhere.
    int *island_of_cell;
    CellBox *islands;
    int island_count;
    int island_capacity;
} InsideMap;

void inside_map_init(InsideMap *inside_map, const Space *space);
void inside_map_free(InsideMap *inside_map);

CellBox box_union(CellBox a, CellBox b);

static inline bool box_is_empty(CellBox box) {
    return box.left >= box.right || box.top >= box.bottom;
}
