// In a quest that is not drawn flat, the keys are shown round the head that they move. That also
// tells it from any other copy of itself.
#pragma once

#include "panes/inside_frame.h"
#include "ui/canvas.h"

// What has no place in the view goes at the foot of the stage.
void move_labels_draw(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame,
                      Box stage);
