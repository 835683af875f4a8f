// Who is winning: a short list in a corner during a round, a full table after it, and a room's wins
// from round to round.
#pragma once

#include "rules/match.h"
#include "session/room_description.h"
#include "ui/canvas.h"

// `own` is the seat to point out, or SNAKE_NONE.
void standings_draw_corner(Canvas *canvas, const Match *match, int own);
void standings_draw_table(Canvas *canvas, const Match *match, int own);
// The results are the table under a podium.
void standings_draw_results(Canvas *canvas, const Match *match, int own, int seconds_left);

// The wins have a panel of their own, beside a round's results.
void standings_draw_wins(Canvas *canvas, const RoomDescription *room, const char *note);
// Draws the three with the most wins. Returns the height that it took.
float standings_draw_match_podium(Canvas *canvas, const RoomDescription *room, Box space);
// Returns 0 for a name that the room has no tally of.
int standings_wins_of(const RoomDescription *room, const char *name);
