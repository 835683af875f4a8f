// Measuring how much of their way a player can see. docs/views.md defines the figures.
#pragma once

#include "surface/surface_view.h"

enum { MOST_CELLS_AHEAD = 12, SHARE_STEPS = 1000 };

// Counts of frames. Starts as {0}.
typedef struct {
    int ahead[MOST_CELLS_AHEAD + 1];
    int ahead_in_folds[MOST_CELLS_AHEAD + 1];
    int near[SHARE_STEPS + 1];
    int around[SHARE_STEPS + 1];
} SightCounts;

typedef struct {
    int cells_ahead;
    // These shares are seen of the cells within 4 steps, and within 6.
    float share_near;
    float share_around;
} Sight;

// Call it straight after drawing the surface view with a living snake to follow. `picture` is deep,
// of that picture's proportions, and is drawn over. The Gpu has been prepared for CELL_NUMBERS.
Sight sight_measure(SurfaceView *view, SceneResources *resources, const Scene *scene,
                    const Target *picture);
void sight_count(SightCounts *counts, const Scene *scene, Sight sight);

// The fifth percentile of one of those arrays, as an index, or -1 if it has no frames.
int sight_fifth_percentile(const int *counts, int size);
