// This set of cells empties in constant time. It is scratch memory for searches over the links.
#pragma once

#include "space/map.h"

typedef struct {
    uint32_t *stamps;
    uint32_t stamp;
    int capacity;
} CellSet;

// This empties the set and makes room for the map's cells. The set starts as {0}.
void cell_set_reset(CellSet *set, const Map *map);
void cell_set_free(CellSet *set);

static inline bool cell_set_has(const CellSet *set, Cell cell) {
    return set->stamps[cell] == set->stamp;
}

// This returns whether the cell is new to the set.
static inline bool cell_set_add(CellSet *set, Cell cell) {
    bool added = !cell_set_has(set, cell);
    set->stamps[cell] = set->stamp;
    return added;
}

static inline void cell_set_remove(CellSet *set, Cell cell) {
    set->stamps[cell] = 0;
}
