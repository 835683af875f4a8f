// The `automatic` quality: the best at which frames are drawn in time.
#pragma once

#include "render/quality.h"

enum { AUTO_QUALITY_SAMPLES = 8 };

// Starts as {the level to try first}.
typedef struct {
    QualityLevel level;
    // In the present run of samples: how many there are, and how many were slow or quick.
    int samples;
    int slow;
    int quick;
    // Runs in a row that had time to spare, and how often each level has been given up.
    int quick_runs;
    int failures[QUALITY_HIGH + 1];
} AutoQuality;

// `seconds` is how long a frame took to draw, without any wait for the display, and `budget` how
// long it may take. Give it several frames a second.
void auto_quality_note(AutoQuality *quality, float seconds, float budget);
