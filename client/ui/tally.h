// A room's wins from round to round.
#pragma once

#include "session/room.h"
#include "ui/canvas.h"

// On a panel of its own, beside a round's results.
void tally_draw_panel(Canvas *canvas, const Room *room, const char *note);
// The best three. Returns the height that it took.
float tally_draw_podium(Canvas *canvas, const Room *room, Box space);
// 0 for someone who is not in it.
int tally_wins_of(const Room *room, const char *name);
