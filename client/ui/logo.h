// The game's mark and its name, both folded from strips of paper, so that they need no font.
#pragma once

#include "ui/canvas.h"

enum { FACET_MOST_CORNERS = 8, LOGO_MOST_FACETS = 40 };

// A flat, convex piece of paper. Its corners go clockwise.
typedef struct {
    vec4s colour;
    int count;
    vec2s corners[FACET_MOST_CORNERS];
} Facet;

// Later facets lie over earlier ones.
typedef struct {
    vec2s size;
    Facet facets[LOGO_MOST_FACETS];
    int count;
} Logo;

Logo logo_of(LogoPart part);
// Returns rows of RGBA, which the caller frees.
uint8_t *logo_paint(LogoPart part, int width, int height);
// Draws it as large as fits in the middle of the box.
void logo_draw(Canvas *canvas, Box box, LogoPart part);
