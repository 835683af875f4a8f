// The flat map in a corner. Edges that are glued together share a colour, and their arrows show
// which way round.
#pragma once

#include "scene/scene.h"
#include "ui/canvas.h"

// The most that its panel covers, which is for a square map.
Box minimap_room(const Canvas *canvas);
void minimap_draw(Canvas *canvas, const Scene *scene, GLuint picture);

// "Klein bottle", and so on.
const char *surface_title(Topology topology);
