// The unfolded view of a quest: the whole map once, from straight above, like a paper model before
// it is glued. Each way through a seam is a numbered tab, which shows what lies beyond it.
#pragma once

#include "ui/board_frame.h"

// This fills the whole picture. The board goes on the scene's stage.
void flat_board_draw(Canvas *canvas, const Scene *scene);
// Draws the board in the box with little detail, and with the tabs of another surface.
void flat_board_draw_fold(Canvas *canvas, Box box, const Scene *scene, Topology topology);
