// From above, a portal shows a wedge of another room, cut out of the one that the player is in. In
// a quest the cuts are outlined, as the edges of a beam from the doorway.
#pragma once

#include "panes/inside_frame.h"
#include "ui/canvas.h"

void wedge_outlines_draw(Canvas *canvas, const InsideFrame *inside_frame);
