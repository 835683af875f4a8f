#include "space/regions.h"

#include "base/alloc.h"

#include <stdlib.h>

// This gives the label to every open cell that can be reached from `start`. It returns how many.
static int flood(const Space *space, const bool *possible, Cell start, int *labels, Cell *queue) {
    int count = 0;
    queue[count++] = start;
    labels[start] = start + 1;
    for (int next = 0; next < count; next++) {
        for (int way = 0; way < TOPOLOGY_COUNT * SIDE_COUNT; way++) {
            Link link = space_link(space, way / SIDE_COUNT, queue[next], way % SIDE_COUNT);
            if (possible[way / SIDE_COUNT] && !space_blocks(space, link) && !labels[link.cell]) {
                queue[count++] = link.cell;
                labels[link.cell] = start + 1;
            }
        }
    }
    return count;
}

Regions regions_find(const Space *space, const bool possible[TOPOLOGY_COUNT]) {
    const Map *map = &space->map;
    Regions regions = {.labels = alloc_zeroed((size_t)map_cell_count(map), sizeof(int))};
    Cell *queue = alloc_zeroed((size_t)map_cell_count(map), sizeof *queue);
    int most_cells = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (regions.labels[cell] || tile_is_solid(map->tiles[cell])) {
            continue;
        }
        int size = flood(space, possible, cell, regions.labels, queue);
        if (size > most_cells) {
            most_cells = size;
            regions.largest = regions.labels[cell];
        }
    }
    free(queue);
    return regions;
}
