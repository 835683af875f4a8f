#include "ai/spare_parts.h"

#include "ai/solver.h"
#include "base/alloc.h"

#include <stdlib.h>

enum { POSITIONS_BETWEEN_LOOKS = 256 };

typedef struct {
    int par;
    size_t most_bytes;
    SpareParts spare;
} Inspection;

// This takes over the map, which lacks the part.
static void try_without(Inspection *inspection, Map *map, PartKind kind, Cell cell) {
    Space *space = space_create(map);
    Solver *solver = solver_create(space, &(MoveList){0}, inspection->most_bytes);
    Verdict verdict = SEARCHING;
    // Past the par, the answer differs whatever it is.
    while (verdict == SEARCHING && solver_progress(solver).depth <= inspection->par) {
        verdict = solver_run(solver, POSITIONS_BETWEEN_LOOKS);
    }
    Solution solution = solver_finish(solver);
    bool is_in_doubt = verdict == GAVE_UP && solution.progress.depth <= inspection->par;
    if (is_in_doubt || (verdict == SOLVED && solution.moves.count == inspection->par)) {
        SpareParts *spare = &inspection->spare;
        spare->parts =
            alloc_reserve(spare->parts, &spare->capacity, spare->count + 1, sizeof(SparePart));
        spare->parts[spare->count++] = (SparePart){kind, cell, is_in_doubt};
    }
    free(solution.moves.items);
    space_destroy(space);
}

static void try_tile(Inspection *inspection, const Map *map, Cell cell, PartKind kind) {
    Map changed = map_copy(map);
    changed.tiles[cell] = tile_is_target(map->tiles[cell]) ? TILE_TARGET : TILE_FLOOR;
    try_without(inspection, &changed, kind, cell);
}

static void try_rules(Inspection *inspection, const Map *map) {
    if (map->cutting) {
        Map changed = map_copy(map);
        changed.cutting = false;
        try_without(inspection, &changed, PART_CUTTING, CELL_NONE);
    }
    if (map_has_handed_food(map)) {
        Map changed = map_copy(map);
        for (Cell cell = 0; cell < map_cell_count(map); cell++) {
            if (tile_is_food(map->tiles[cell])) {
                changed.tiles[cell] = TILE_FOOD;
            }
        }
        try_without(inspection, &changed, PART_HANDS, CELL_NONE);
    }
    if (map->topology != TOPOLOGY_PLANE) {
        Map changed = map_copy(map);
        changed.topology = TOPOLOGY_PLANE;
        try_without(inspection, &changed, PART_SURFACE, CELL_NONE);
    }
}

SpareParts spare_parts_find(const Map *map, int par, size_t most_bytes) {
    Inspection inspection = {.par = par, .most_bytes = most_bytes};
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        if (tile_is_food(tile)) {
            try_tile(&inspection, map, cell, PART_FOOD);
        } else if (tile_starts_with_box(tile)) {
            try_tile(&inspection, map, cell, PART_BOX);
        } else if (tile_is_trigger(tile)) {
            try_tile(&inspection, map, cell, PART_TRIGGER);
        }
    }
    for (int i = 0; i < map->portal_count; i++) {
        Map changed = map_copy(map);
        changed.portals[i] = changed.portals[--changed.portal_count];
        try_without(&inspection, &changed, PART_PORTAL,
                    portal_end_cell(map, map->portals[i].ends[0], 0));
    }
    try_rules(&inspection, map);
    return inspection.spare;
}
