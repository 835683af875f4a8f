// Where nearby cells seem to be from a snake's head, by the shortest way through the links. Sounds
// and the markers of threats are placed by it.
#pragma once

#include "scene/snake_pose.h"
#include "space/cell_set.h"

enum { SURROUNDINGS_STEPS = 24, SURROUNDINGS_MOST_CELLS = 2048 };

typedef struct {
    Cell cell;
    int steps;
    // The offset is in cells to the right and up, for a steady camera.
    vec2s offset;
    Side up;
    bool mirrored;
    // The way first enters a portal from this cell, unless it is CELL_NONE.
    Cell portal_mouth;
} Bearing;

// Starts as {0}, and is always given the same space.
typedef struct {
    Bearing bearings[SURROUNDINGS_MOST_CELLS];
    int count;
    // The head faces this way, among the offsets.
    vec2s ahead;
    Topology topology;
    CellSet seen;
    int16_t *bearing_of_cell;
} Surroundings;

void surroundings_free(Surroundings *surroundings);
// The bearings are found again only when the head leaves its cell.
void surroundings_update(Surroundings *surroundings, const Space *space, Topology topology,
                         const SnakePose *pose);
// Returns NULL for a cell that is too far.
const Bearing *surroundings_find(const Surroundings *surroundings, Cell cell);
