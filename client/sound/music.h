// The music as samples. It fades in and out, and while it is silent it does no work.
#pragma once

#include "sound/reverb.h"
#include "sound/sequencer.h"

// This starts as {0}.
typedef struct {
    Situation situation;
    // The gain moves towards the wanted gain.
    float wanted_gain;
    float gain;
    Sequencer sequencer;
    float seconds_until_step;
    Synth synth;
    Reverb reverb;
} Music;

// The volume runs from 0 to 1.
void music_follow(Music *music, Situation situation, float volume);
bool music_is_playing(const Music *music);
// While the music is silent, this is the keynote's chord in the surface's mode.
Harmony music_harmony(const Music *music);
void music_write_block(Music *music, float out[BLOCK_SAMPLES]);
