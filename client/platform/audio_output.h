// The sound device. Without one, every call does nothing.
#pragma once

#include "platform/synth.h"

#include <SDL.h>

// Stays at one address.
typedef struct {
    SDL_AudioDeviceID device;
    Synth synth;
    // From 0 to 1.
    float volume;
} AudioOutput;

void audio_output_open(AudioOutput *audio);
void audio_output_close(AudioOutput *audio);
void audio_output_play(AudioOutput *audio, Cue cue);
