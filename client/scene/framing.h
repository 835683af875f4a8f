// The part of a quest's map that the camera keeps in the picture.
#pragma once

#include "scene/snake_pose.h"

typedef struct {
    vec2s centre;
    // From there to the camera, in cells.
    float distance;
} Framing;

// The whole map, or where there are portals, the room that the head is in. A board too large to be
// read at once is framed round the head. `aspect` is the picture's width over its height.
Framing framing_of_board(const Map *map, const SnakePose *pose, float aspect);
