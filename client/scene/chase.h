// Where the camera wants to be.
#pragma once

#include "rules/world.h"
#include "scene/camera.h"
#include "scene/folding.h"

enum { WAY_CELLS = 5 };

// A head, and points a cell apart straight ahead of it. The way follows the surface as it is drawn,
// so it ignores portals, and repeats its last point at an edge or a torn seam.
typedef struct {
    mat4s head;
    vec3s positions[WAY_CELLS];
    // Unit normals on the camera's side.
    vec3s ups[WAY_CELLS];
} WayAhead;

// The head is `along` its segment.
WayAhead chase_way_ahead(const Folding *folding, const Map *map, Segment segment, float along);
// `zoom` is 1 for ordinary play.
CameraGoal chase_head(const Folding *folding, const WayAhead *way, float zoom);

// The same attitude, from far enough off to see the whole surface.
CameraGoal chase_from_afar(const Folding *folding, CameraGoal near);
// Circling the whole surface.
CameraGoal chase_overview(const Folding *folding, float seconds);

// No point of any surface is further than this from the origin.
float shape_radius(Shape shape);
