// Adds the effects to the music, and keeps their sum from clipping.
#pragma once

#include "sound/effects.h"

// This starts as {0}.
typedef struct {
    Music music;
    Effects effects;
    // This much has been mixed.
    int64_t frames;
    // The limiter holds one block back, so that it can turn down smoothly before a peak.
    float held[BLOCK_SAMPLES];
    float held_peak;
    // This is the share by which it has turned the sound down.
    float reduction;
} Mixer;

// The volume runs from 0 to 1.
void mixer_play(Mixer *mixer, Cue cue, float volume);
// The frames must be a whole number of blocks. Every sample is between -1 and 1.
void mixer_write(Mixer *mixer, float *out, int frames);
