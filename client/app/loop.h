// The window's loop: events in, pictures out, and as little as possible while nothing moves.
#pragma once

#include "app/arguments.h"
#include "menu/menu.h"

// Shows the title with no match behind it, which needs only the canvas.
void loop_show_title(Menu *menu);
// Runs until the player quits or --seconds are up. Returns false if it ends on a failed game.
bool loop_run(Menu *menu, const Arguments *given, Error *error);
