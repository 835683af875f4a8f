// Turns notes into samples. A pitched note is a sum of sine waves, all of them below half the
// sample rate, so nothing aliases. There are no tables to prepare.
#pragma once

#include "base/numbers.h"
#include "sound/instruments.h"

// Sound is made a block at a time, and notes start between blocks. A frame is a left sample and a
// right one.
enum { SAMPLE_RATE = 48000, BLOCK_FRAMES = 64, BLOCK_SAMPLES = 2 * BLOCK_FRAMES, MOST_VOICES = 48 };
#define BLOCK_SECONDS ((float)BLOCK_FRAMES / SAMPLE_RATE)

typedef struct {
    Instrument instrument;
    int pitch;
    float gain;
    // It starts after `delay` seconds, and is held for `seconds`.
    float delay;
    float seconds;
    // This runs from -1 at the left to 1.
    float pan;
} Note;

// A dying sine wave, in which each sample follows from the two before it. Floats would put the low
// notes out of tune.
typedef struct {
    double weights[2];
    double last;
    double before;
} Oscillator;

typedef struct {
    float band;
    float low;
    float smoothed;
    float grain_level;
    // This is the number of grains' spacings that are left before the next grain.
    float until_grain;
} NoiseState;

typedef struct {
    Note note;
    // This is in seconds, and is negative until the note starts.
    float age;
    float envelope;
    float gains[2];
    Oscillator oscillators[MOST_PARTIALS];
    // These are the ages at which the lower and the upper half of the partials become too faint.
    float lifetimes[2];
    NoiseState noise;
} Voice;

// This starts as {0}.
typedef struct {
    Voice voices[MOST_VOICES];
    int voice_count;
    Random random;
} Synth;

// With every voice in use, the note is left out.
void synth_play(Synth *synth, Note note);
// This ends every pitched note, as a hand laid on the strings would.
void synth_damp(Synth *synth);
void synth_add_block(Synth *synth, float out[BLOCK_SAMPLES]);
