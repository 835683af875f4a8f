// Whether the surface view shows a point of the floor, judged from the shape and without drawing.
#pragma once

#include "scene/scene.h"

typedef struct {
    // This runs from 0 for a point that is hidden to 1 for one in plain sight. It may still lie
    // outside the picture.
    float strength;
    // This is the place in space at the given height, on the camera's side of the floor.
    vec3s position;
} Visibility;

// Nothing counts as visible that is over `reach` cells from the followed head, on foot.
Visibility visibility_of(const Scene *scene, vec2s point, float height, float reach);
// Returns whether floor that is nearer on foot is drawn over the point, as where a Klein bottle
// passes through itself. `visibility_of` leaves this out, since it has to try many cells.
bool visibility_is_covered(const Scene *scene, vec2s point);
