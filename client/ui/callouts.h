// The two cards that point at things in the world. Each takes the clearest place round its thing.
#pragma once

#include "ui/label_space.h"

// Names the rival that the player is warned of, if there is one.
void callouts_draw_threat(LabelSpace *space);
// Says that the scene's nearby wall is harmless, if there is one.
void callouts_draw_wall(LabelSpace *space);
