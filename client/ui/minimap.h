// The flat map in a corner. Edges that are glued together share a colour, and their arrows show
// which way round.
#pragma once

#include "scene/scene.h"
#include "ui/canvas.h"

// Its card fills the box, which has about the map's shape, or is square in a fold.
void minimap_draw(Canvas *canvas, Box panel, const Scene *scene, GLuint picture);

// Lists the surfaces that the triggers within reach would fold to, and returns how many there are.
int minimap_offered_folds(const Scene *scene, Topology offered[TOPOLOGY_COUNT]);
// Shows what a fold would join: the map, with the copies of it that its edges would lead into.
void minimap_draw_fold_preview(Canvas *canvas, Box panel, const Scene *scene, GLuint picture,
                               Topology topology);

// "Klein bottle", and so on.
const char *surface_title(Topology topology);
