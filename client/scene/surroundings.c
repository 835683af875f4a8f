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

static void add_neighbours(Surroundings *surroundings, const Space *space, Bearing from) {
    for (int quarters = 0; quarters < SIDE_COUNT; quarters++) {
        Side side = side_rotated(from.up, from.mirrored ? -quarters : quarters);
        Link link = space_link(space, surroundings->topology, from.cell, side);
        if (space_blocks(space, link)) {
            continue;
        }
        Bearing neighbour = {
            .cell = link.cell,
            .steps = from.steps + 1,
            .offset = add2(from.offset, v2((float)side_dx(quarters), (float)-side_dy(quarters))),
            .up = side_carried(from.up, side, link.entry, link.mirrored),
            .mirrored = from.mirrored != link.mirrored,
            .portal_mouth = from.portal_mouth,
        };
        if (link.portal && from.portal_mouth == CELL_NONE) {
            neighbour.portal_mouth = from.cell;
        }
        add(surroundings, neighbour);
    }
}

void surroundings_update(Surroundings *surroundings, const Space *space, Topology topology,
                         const SnakePose *pose) {
    Bearing head = {.cell = pose->head_segment.cell,
                    .up = pose->up,
                    .mirrored = pose->head_segment.mirrored,
                    .portal_mouth = CELL_NONE};
    vec2s heading = side_vector(pose->head_segment.left_by);
    Side right = side_rotated(head.up, head.mirrored ? -1 : 1);
    surroundings->ahead =
        v2(dot2(heading, side_vector((int)right)), dot2(heading, side_vector((int)head.up)));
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
    for (int next = 0; next < surroundings->count; next++) {
        if (surroundings->bearings[next].steps >= SURROUNDINGS_STEPS) {
            break;
        }
        add_neighbours(surroundings, space, surroundings->bearings[next]);
    }
}

const Bearing *surroundings_find(const Surroundings *surroundings, Cell cell) {
    bool found = surroundings->count > 0 && cell_set_has(&surroundings->seen, cell);
    return found ? &surroundings->bearings[surroundings->bearing_of_cell[cell]] : NULL;
}
