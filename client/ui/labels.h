// Text that hangs over things in the world: the names of nearby snakes, and portals' letters.
// A snake that is near and cannot be seen gets an arrow instead.
#pragma once

#include "panes/inside_frame.h"
#include "ui/canvas.h"

void labels_draw(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame);
