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
} Speaker;

void speaker_open(Speaker *speaker);
void speaker_close(Speaker *speaker);
void speaker_play(Speaker *speaker, Cue cue);
