// Arenas that are really curved. Their rooms tile a hyperbolic plane or a sphere, so each is a
// whole pane, and no pane hides another.
#pragma once

#include "panes/unfolding.h"

// The arguments of curved_point.
typedef struct {
    float curvature;
    float room_scale;
} Curving;

// The curving in which a room of the map is as wide as it has cells, and its corners fit.
Curving rooms_curving(const Map *map);

// The angles of `from` are not used.
void rooms_unfold(Unfolding *unfolding, const InsideMap *inside_map, const Sightlines *from);

// The isometry that takes the origin to this point.
mat4s curved_translation(vec4s point, float curvature);
