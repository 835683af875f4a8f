// What --json reports on.
#pragma once

#include "screens/screen.h"
#include "system/percentiles.h"

// Starts as {0}, or with the time at which the process began.
typedef struct {
    Nanos process_started;
    // These count from the first picture of a game.
    Nanos start;
    int64_t uploaded_at_start;
    int frames;
    // The player could first steer at this time, or it is 0.
    Nanos first_steering;
    // These are the times between pictures, from when the snake first moved or a replay began.
    Percentiles intervals;
    Nanos last_picture;
} FrameStats;

// In both, `game` is NULL while there is none.
void frame_stats_note_picture(FrameStats *stats, Context *context, const Screen *game);
void frame_stats_print(const FrameStats *stats, const Context *context, const Screen *game);
