// On a flat board, each way through a seam or a portal has a number, which both of its ends show.
#pragma once

#include "space/space.h"

// A larger quest is never drawn flat.
enum { FLAT_BOARD_LARGEST_SIDE = 32 };

typedef struct {
    // For each side of each cell, this has its number, from 1, or 0.
    uint16_t numbers[FLAT_BOARD_LARGEST_SIDE * FLAT_BOARD_LARGEST_SIDE][SIDE_COUNT];
} Crossings;

// Returns whether the unfolded view shows the map as one flat board. Arches belong to rooms that
// are meant to be seen from inside.
bool map_is_a_flat_board(const Map *map);

// The numbers run along the top, down the left, along the bottom, down the right, and then through
// the portals. A way that ends in a wall or a gap has none.
void crossings_find(Crossings *crossings, const Space *space, Topology topology);
