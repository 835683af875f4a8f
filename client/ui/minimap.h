// The flat map in a corner. Edges that are glued together share a colour, and their arrows show
// which way round.
#pragma once

#include "scene/scene.h"
#include "ui/canvas.h"

// The most that its panel covers, which is for a square map.
Box minimap_room(const Canvas *canvas);
// Returns its panel.
Box minimap_draw(Canvas *canvas, const Scene *scene, GLuint picture);
// How the edges of a map that is drawn in the box are glued. A `weight` under 1 is for a small one.
void minimap_draw_edges(Canvas *canvas, Box box, const Map *map, Topology topology, float weight);

// "Klein bottle", and so on.
const char *surface_title(Topology topology);
