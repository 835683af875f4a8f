// Making the game's sounds, and mixing those that are playing.
#pragma once

#include "scene/scene.h"

enum { SAMPLE_RATE = 44100, MOST_VOICES = 24 };

typedef struct {
    float *samples;
    int count;
} Clip;

typedef struct {
    // NULL while it is free.
    const Clip *clip;
    int position;
    float gains[2];
} Voice;

typedef struct {
    Clip clips[SOUND_KINDS];
    Voice voices[MOST_VOICES];
} Synth;

void synth_init(Synth *synth);
void synth_free(Synth *synth);

// With every voice in use, the sound is left out.
void synth_play(Synth *synth, Cue cue);
// Writes a left and a right sample for each frame, from -1 to 1.
void synth_mix(Synth *synth, float *out, int frames);
