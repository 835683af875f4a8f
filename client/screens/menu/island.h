// The scenery of the map of chapters. A chapter is an island of coloured paper, and a trail joins
// its quests.
#pragma once

#include "ui/canvas.h"

// Islands take the surfaces' colours in turn, and their scenery follows from their number.
vec4s island_colour(int number);
// `skyline` is the part of the island's top edge that hills and trees may rise from.
void island_draw(Canvas *canvas, Box land, Box skyline, int number);
// Draws waves in the box, and a boat if it has room for one.
void island_draw_sea(Canvas *canvas, Box sea, int number);
// Draws a smooth trail that leaves `from` along `out`, and arrives at `to` along `in`. It is dotted
// until it has been walked.
typedef struct {
    vec2s from;
    vec2s out;
    vec2s to;
    vec2s in;
    bool is_walked;
} Trail;
void island_draw_trail(Canvas *canvas, Trail trail);
