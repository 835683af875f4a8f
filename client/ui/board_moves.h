// On a flat board: where each key would lead, what it would cut, and why one did nothing.
#pragma once

#include "ui/board_frame.h"

void board_moves_draw(const BoardFrame *frame);
// A suggested move and a refusal go over everything else.
void board_moves_draw_answers(const BoardFrame *frame);
// Marks what a fold would cut off if the snakes lay as they do now.
void board_moves_draw_fold(const BoardFrame *frame, Topology topology);
