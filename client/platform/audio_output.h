// The device that plays the music and the effects.
#pragma once

#include "sound/mixer.h"

#include <SDL.h>

// This starts as {0}, and stays at one address. While it has no device, the mixer is the caller's
// to read.
typedef struct {
    SDL_AudioDeviceID device;
    Mixer mixer;
    // Each volume runs from 0 to 1.
    float volume;
    float music_volume;
} AudioOutput;

// The game goes on in silence if there is no device.
void audio_output_open(AudioOutput *audio);
void audio_output_close(AudioOutput *audio);
void audio_output_play(AudioOutput *audio, Cue cue);
// Call it at every step, even when nothing is drawn, since in a browser it also makes the music.
void audio_output_follow(AudioOutput *audio, Situation situation);
