// Measuring how much of their way a player can see. docs/views.md defines the figures.
#pragma once

#include "surface/contrast.h"
#include "surface/surface_view.h"

enum { MOST_CELLS_AHEAD = 12, SHARE_STEPS = 1000 };

// Counts of frames. Starts as {0}.
typedef struct {
    int ahead[MOST_CELLS_AHEAD + 1];
    int ahead_in_folds[MOST_CELLS_AHEAD + 1];
    int near[SHARE_STEPS + 1];
    int around[SHARE_STEPS + 1];
    // This one counts snakes in frames.
    int contrast[CONTRAST_COUNTS];
} SightCounts;

typedef struct {
    int cells_ahead;
    // These shares are seen of the cells within 4 steps, and within 6.
    float share_near;
    float share_around;
} Sight;

// `numbers` is a picture of the scene from surface_view_draw_cell_numbers, with a living snake to
// follow.
Sight sight_measure(const Scene *scene, const Target *picture, const uint8_t *numbers);
void sight_count(SightCounts *counts, const Scene *scene, Sight sight);

// The fifth percentile of one of those arrays, as an index, or -1 if it has no frames.
int sight_fifth_percentile(const int *counts, int size);
