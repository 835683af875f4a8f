// A small card with a sign, a few words and a point. It says whether the thing at its tip can kill.
#pragma once

#include "ui/canvas.h"

typedef struct {
    // A danger is red, and has a warning sign. Anything else is white, and has a tick.
    bool is_danger;
    // With no text, the card is a round sign.
    const char *text;
    // A rival that is out of sight has its face on the card, in this colour. It is transparent
    // otherwise.
    vec4s face;
    // This runs from 0 to 1.
    float strength;
} Callout;

// Returns as much of a rival's name as leaves room on the card for a few words round it.
Text callout_card_short_name(Canvas *canvas, Callout callout);
vec2s callout_card_size(Canvas *canvas, Callout callout);
// Returns the place inside the card from which a point towards `tip` starts.
vec2s callout_card_base(Box card, vec2s tip);
// The point is drawn first, so that the card covers its base.
void callout_card_draw_point(Canvas *canvas, Box card, vec2s tip, Callout callout);
void callout_card_draw(Canvas *canvas, Box card, Callout callout);
