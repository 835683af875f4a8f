// Measuring how well snakes stand out from the floor. docs/views.md defines the figure.
#pragma once

#include "scene/scene.h"

// A ratio is counted in tenths, rounded down, and is at most 21.
enum { CONTRAST_STEPS = 10, CONTRAST_COUNTS = 21 * CONTRAST_STEPS + 1 };

// Both are RGBA pictures of one frame. The first is what the player saw, and the second has each
// pixel's cell and kind.
typedef struct {
    const uint8_t *colours;
    const uint8_t *numbers;
    int width;
    int height;
} FramePixels;

// Adds one count for each snake that is seen near the followed one, which is among them.
void contrast_count(int counts[CONTRAST_COUNTS], const Scene *scene, FramePixels frame);
