// Keeps the camera out of the rock.
#pragma once

#include "cave/marching_cubes.h"
#include "panes/inside_frame.h"

// Starts as {0}. In the axes of a mount's focus.
typedef struct {
    vec3s push;
    vec3s velocity;
} Spring;

// Returns the mount, pushed along the field's normal while it is near or in the rock.
Mount spring_apply(Spring *spring, const Rock *rock, const MapPose *viewer, Mount mount,
                   float seconds);
