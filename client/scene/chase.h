// Where the camera wants to be.
#pragma once

#include "rules/world.h"
#include "scene/camera.h"
#include "scene/folding.h"

// Behind a head that is `along` its segment. `zoom` is 1 for ordinary play.
CameraGoal chase_head(const Folding *folding, const Map *map, Segment head, float along,
                      float zoom);

// Circling the whole surface.
CameraGoal chase_overview(const Folding *folding, float seconds);

// No point of any surface is further than this from the origin.
float shape_radius(Shape shape);
