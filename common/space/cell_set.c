#include "space/cell_set.h"

#include "base/alloc.h"

#include <stdlib.h>

void cell_set_reset(CellSet *set, const Map *map) {
    if (set->capacity < map_cell_count(map) || set->stamp == UINT32_MAX) {
        cell_set_free(set);
        set->capacity = map_cell_count(map);
        set->stamps = alloc_zeroed((size_t)set->capacity, sizeof *set->stamps);
    }
    set->stamp++;
}

void cell_set_free(CellSet *set) {
    free(set->stamps);
    *set = (CellSet){0};
}
