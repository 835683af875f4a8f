#include "scene/surroundings.h"

#include "base/alloc.h"

#include <stdlib.h>

void surroundings_free(Surroundings *surroundings) {
    cell_set_free(&surroundings->seen);
    free(surroundings->bearing_of_cell);
}

static void add(Surroundings *surroundings, Bearing bearing) {
    if (surroundings->count < SURROUNDINGS_MOST_CELLS &&
        !cell_set_has(&surroundings->seen, bearing.cell)) {
        cell_set_add(&surroundings->seen, bearing.cell);
        surroundings->bearing_of_cell[bearing.cell] = (int16_t)surroundings->count;
        surroundings->bearings[surroundings->count++] = bearing;
    }
}

void surroundings_update(Surroundings *surroundings, const Space *space, Topology topology,
                         const SnakePose *pose) {
    Bearing head = {pose->head_segment.cell, .up = pose->up,
                    .mirrored = pose->head_segment.mirrored};
    const Bearing *last = surroundings->bearings;
    if (surroundings->count > 0 && last->cell == head.cell && last->up == head.up &&
        last->mirrored == head.mirrored && surroundings->topology == topology) {
        return;
    }
    cell_set_reset(&surroundings->seen, &space->map);
    if (!surroundings->bearing_of_cell) {
        surroundings->bearing_of_cell =
            alloc_zeroed((size_t)map_cell_count(&space->map), sizeof(int16_t));
    }
    surroundings->topology = topology;
    surroundings->count = 0;
    add(surroundings, head);
    for (int next = 0;
         next < surroundings->count && surroundings->bearings[next].steps < SURROUNDINGS_STEPS;
         next++) {
        Bearing from = surroundings->bearings[next];
        for (int quarters = 0; quarters < SIDE_COUNT; quarters++) {
            Side side = side_rotated(from.up, from.mirrored ? -quarters : quarters);
            Link link = space_link(space, topology, from.cell, side);
            if (!space_blocks(space, link)) {
                add(surroundings, (Bearing){link.cell, from.steps + 1,
                                            add2(from.offset, v2((float)side_dx(quarters),
                                                                 (float)-side_dy(quarters))),
                                            side_carried(from.up, side, link.entry, link.mirrored),
                                            from.mirrored != link.mirrored});
            }
        }
    }
}

const Bearing *surroundings_find(const Surroundings *surroundings, Cell cell) {
    bool found = surroundings->count > 0 && cell_set_has(&surroundings->seen, cell);
    return found ? &surroundings->bearings[surroundings->bearing_of_cell[cell]] : NULL;
}
