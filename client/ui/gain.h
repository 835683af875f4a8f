// The mark that shows for a moment how much the player has just captured, or cut off rivals.
#pragma once

#include "ui/canvas.h"

typedef enum { GAIN_NONE, GAIN_CAPTURE, GAIN_CUT } GainKind;

// Starts as {0}.
typedef struct {
    GainKind kind;
    int cells;
    // It was last added to this many seconds ago.
    float age;
} Gain;

// Gains of one kind that follow each other quickly add up.
void gain_add(Gain *gain, GainKind kind, int cells);
void gain_advance(Gain *gain, float seconds);
// The colour is the player's. Scraps of it fly out, more of them for a larger gain.
void gain_draw(const Gain *gain, Canvas *canvas, Box place, vec4s colour, bool reduced_motion);
