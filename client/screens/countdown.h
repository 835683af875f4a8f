// "3, 2, 1, Go!" at the start of a local arena. An arena's rules have none, since players drop in,
// so the game is paused meanwhile.
#pragma once

#include "screens/context.h"

// Starts as {0}.
typedef struct {
    float seconds;
    // How many of its four beats have sounded.
    int beats;
} Countdown;

// The first call begins it.
void countdown_advance(Countdown *countdown, Context *context, float seconds);
bool countdown_holds_game(const Countdown *countdown);
void countdown_draw(const Countdown *countdown, Canvas *canvas);

static inline bool countdown_has_begun(const Countdown *countdown) {
    return countdown->beats > 0;
}
