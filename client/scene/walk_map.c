#include "scene/walk_map.h"

#include "base/alloc.h"
#include "space/space.h"

#include <stdlib.h>
#include <string.h>

// The search goes by links, and the shortest way in space can take a few more of those.
enum { REFINING_PASSES = 2 };

void walk_map_init(WalkMap *walk, const Map *map) {
    size_t cells = (size_t)map_cell_count(map);
    *walk = (WalkMap){.distances = alloc_zeroed(cells, 1),
                      .steps = alloc_zeroed(WALK_MOST_CELLS, sizeof(WalkStep)),
                      .step_of_cell = alloc_zeroed(cells, sizeof(int)),
                      .changed_rows = alloc_zeroed((size_t)map->height, sizeof(bool))};
    memset(walk->distances, 255, cells);
}

void walk_map_free(WalkMap *walk) {
    cell_set_free(&walk->seen);
    free(walk->distances);
    free(walk->steps);
    free(walk->step_of_cell);
    free(walk->changed_rows);
}

// NULL when the search has no room for another cell.
static WalkStep *step_at(WalkMap *walk, const Map *map, Shape shape, Cell cell) {
    if (!cell_set_has(&walk->seen, cell)) {
        if (walk->step_count == WALK_MOST_CELLS) {
            return NULL;
        }
        cell_set_add(&walk->seen, cell);
        walk->step_of_cell[cell] = walk->step_count;
        walk->steps[walk->step_count++] = (WalkStep){
            cell, LONGEST_WALK, frame_position(shape_frame(shape, cell_centre(map, cell)))};
    }
    return &walk->steps[walk->step_of_cell[cell]];
}

// Portals and walls are left out: what matters is how the floor hangs together in space.
static void spread_from(WalkMap *walk, const Map *map, Shape shape, WalkStep from, float scale) {
    Topology topology = (Topology)(shape.blend < 0.5f ? shape.from : shape.to);
    for (int side = 0; side < SIDE_COUNT; side++) {
        Link link = space_gluing(map, topology, from.cell, side);
        // The neighbour, and then the one diagonally beyond it, which makes the distances round.
        for (int leg = 0; leg < 2 && link.cell != CELL_NONE; leg++) {
            WalkStep *to = step_at(walk, map, shape, link.cell);
            if (to) {
                to->distance = fminf(
                    to->distance, from.distance + distance3(from.position, to->position) / scale);
            }
            link = space_gluing(map, topology, link.cell,
                                side_rotated(link.entry, link.mirrored ? -1 : 1));
        }
    }
}

static void write_distances(WalkMap *walk, const Map *map, bool erase) {
    for (const WalkStep *step = walk->steps; step < walk->steps + walk->step_count; step++) {
        walk->distances[step->cell] = (uint8_t)(erase ? 255 : step->distance * 255 / LONGEST_WALK);
        walk->changed_rows[map_y(map, step->cell)] = true;
    }
}

void walk_map_update(WalkMap *walk, const Map *map, Shape shape, Cell head, float scale) {
    memset(walk->changed_rows, 0, (size_t)map->height * sizeof(bool));
    write_distances(walk, map, true);
    cell_set_reset(&walk->seen, map);
    walk->step_count = 0;
    step_at(walk, map, shape, head)->distance = 0;
    for (int pass = 0; pass < REFINING_PASSES; pass++) {
        for (int i = 0; i < walk->step_count; i++) {
            if (walk->steps[i].distance < LONGEST_WALK) {
                spread_from(walk, map, shape, walk->steps[i], scale);
            }
        }
    }
    write_distances(walk, map, false);
    walk->version++;
}
