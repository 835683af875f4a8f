// The cards beside a flat board.
#pragma once

#include "scene/scene.h"
#include "ui/canvas.h"

// Says what the surface is now, and how long the snake is and what it can eat.
void quest_card_draw_state(Canvas *canvas, Box card, const Scene *scene);
// Shows the board small, with the tabs that a fold to this surface would give it.
void quest_card_draw_fold(Canvas *canvas, Box card, const Scene *scene, Topology topology);
