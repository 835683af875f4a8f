// The parts of a map that a snake can get round.
#pragma once

#include "space/space.h"

// Owns `labels`.
typedef struct {
    // For each cell: its region's first cell plus one, or 0 where it is solid.
    int *labels;
    // 0 on a map with no open cell.
    int largest;
} Regions;

// Counts every link of the topologies that are possible.
Regions regions_find(const Space *space, const bool possible[TOPOLOGY_COUNT]);
