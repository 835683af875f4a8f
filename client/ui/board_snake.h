// A snake on a flat board.
#pragma once

#include "ui/board_frame.h"

void board_snake_draw(const BoardFrame *frame, int id);
