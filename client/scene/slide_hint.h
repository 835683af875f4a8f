// Where a wall, a gap or a closed side is about to turn the followed snake, and which way.
#pragma once

#include "rules/forecast.h"

// A snake covers this many cells in three quarters of a second.
enum { SLIDE_HINT_STEPS = 6 };

// Starts as {0}.
typedef struct {
    // The snake turns in this segment. It means nothing while the strength is 0.
    Segment corner;
    // This eases from 0 to 1 while the turn lies ahead.
    float strength;
} SlideHint;

// `path` is the snake as far as the player has steered it, or NULL if there is none to show.
void slide_hint_update(SlideHint *hint, const Forecast *path, float seconds);
