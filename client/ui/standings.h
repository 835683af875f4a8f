// Who is winning: a short list in a corner during a round, and a full table after it.
#pragma once

#include "rules/match.h"
#include "ui/canvas.h"

// `own` is the seat to point out, or SNAKE_NONE.
void standings_draw_corner(Canvas *canvas, const Match *match, int own);
void standings_draw_table(Canvas *canvas, const Match *match, int own);
// With a podium.
void standings_draw_results(Canvas *canvas, const Match *match, int own, int seconds_left);

enum { PODIUM_STEPS = 3 };
// The first step is in the middle, over `foot`. A place of 0 is the highest.
void standings_draw_step(Canvas *canvas, vec2s foot, int step, int place, const Profile *profile,
                         vec4s colour, const char *label);
