// The room that the music is played in: delay lines that feed each other.
#pragma once

#include "sound/synth.h"

enum { REVERB_LINES = 8, REVERB_FRAMES = 4096 };

// This starts as {0}.
typedef struct {
    float history[REVERB_FRAMES][REVERB_LINES];
    int position;
    float muffled[REVERB_LINES];
    float rumble;
} Reverb;

// This adds the echoes of this block, and of those before it, to the block.
void reverb_add_block(Reverb *reverb, float samples[BLOCK_SAMPLES]);
