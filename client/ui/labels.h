// Text that hangs over things in the world: the callouts, the names of nearby snakes and triggers,
// and the letters of portals and fruit. A snake that is near and cannot be seen gets an arrow
// instead. Each of these fades as it nears the way ahead, a part of the HUD, or another label.
#pragma once

#include "ui/callouts.h"

void labels_draw(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame,
                 const HudLayout *layout, const WayAhead *way, Callouts *callouts);
