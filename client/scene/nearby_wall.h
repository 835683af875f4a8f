// A wall, a gap or a closed side near the followed snake, which a newcomer is told is harmless. It
// is chosen ahead of the snake and kept until it is left behind, so that there is time to read.
#pragma once

#include "scene/surroundings.h"

// Starts as {0}.
typedef struct {
    // The wall is beyond this side of this cell. They mean nothing while the strength is 0.
    Cell cell;
    Side side;
    // This is a point on the wall itself.
    vec2s point;
    // This eases from 0 to 1.
    float strength;
    // It was chosen this long ago.
    float seconds;
} NearbyWall;

// With NULL for the surroundings, the wall fades away.
void nearby_wall_update(NearbyWall *wall, const World *world, const Surroundings *surroundings,
                        float seconds);
