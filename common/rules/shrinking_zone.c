#include "rules/world.h"

#include "base/alloc.h"

#include <stdlib.h>

void world_start_shrinking(World *world, ShrinkingZone zone) {
    const Space *space = world->space;
    size_t cells = (size_t)map_cell_count(&space->map);
    // Counted from 1. What cannot be reached closes first.
    int *distances = alloc_zeroed(cells, sizeof *distances);
    Cell *queue = alloc_zeroed(cells, sizeof *queue);
    int count = 0;
    distances[queue[count++] = zone.centre] = 1;
    for (int next = 0; next < count; next++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(space, zone.topology, queue[next], side);
            if (!space_blocks(space, link) && !distances[link.cell]) {
                distances[queue[count++] = link.cell] = distances[queue[next]] + 1;
            }
        }
    }
    int furthest = distances[queue[count - 1]];
    zone.stages = alloc_zeroed(cells, 1);
    for (size_t cell = 0; cell < cells; cell++) {
        int nearness = distances[cell] ? furthest + 1 - distances[cell] : 1;
        zone.stages[cell] = (uint8_t)(1 + nearness * (ZONE_STAGES - 1) / furthest);
    }
    free(distances);
    free(queue);
    world_stop_shrinking(world);
    world->zone = zone;
}

void world_stop_shrinking(World *world) {
    free(world->zone.stages);
    world->zone = (ShrinkingZone){0};
}
