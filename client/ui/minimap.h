// The flat map in a corner. Edges that are glued together share a colour, and their arrows show
// which way round.
#pragma once

#include "scene/scene.h"
#include "ui/canvas.h"

// The most that its panel covers, which is for a square map.
Box minimap_room(const Canvas *canvas);
// Returns its panel.
Box minimap_draw(Canvas *canvas, const Scene *scene, GLuint picture);
// Shows what each fold within reach would join: the map, with the copies of it that its edges would
// lead into. The previews are stacked upwards from the minimap's panel.
void minimap_draw_fold_previews(Canvas *canvas, const Scene *scene, GLuint picture, Box minimap);

// "Klein bottle", and so on.
const char *surface_title(Topology topology);
