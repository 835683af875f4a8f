// Regions are the parts of a map that a snake can get round.
#pragma once

#include "space/space.h"

// This owns `labels`.
typedef struct {
    // For each cell, this has its region's first cell plus one, or 0 where it is solid.
    int *labels;
    // This is 0 on a map with no open cell.
    int largest;
} Regions;

// This counts every link of the topologies that are possible.
Regions regions_find(const Space *space, const bool possible[TOPOLOGY_COUNT]);
