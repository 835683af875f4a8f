// Measures how often anything is drawn over the way ahead, by comparing its pixels before and after
// the HUD. docs/views.md defines the figure.
#pragma once

#include "ui/way_ahead.h"

// Starts as {0}.
typedef struct {
    int frames;
    int covered_frames;
    // These are in use from the first call to the second.
    WayAhead way;
    Bytes pixels;
} AheadCover;

// Call the first when the world has been drawn and the canvas begun, and the second when all is
// drawn. A frame counts only if it is of the surface view, with a living snake to follow.
void ahead_cover_begin(AheadCover *cover, const Canvas *canvas, const Scene *scene);
void ahead_cover_end(AheadCover *cover, const Canvas *canvas);
