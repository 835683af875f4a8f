// Making the game's sounds, mixing those that are playing, and the device that plays them.
#pragma once

#include "scene/scene.h"

#include <SDL.h>

enum { SAMPLE_RATE = 44100, MOST_VOICES = 24 };

typedef struct {
    float *samples;
    int count;
} Clip;

typedef struct {
    // The clip is NULL while the voice is free.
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

// The sound device, which stays at one address. Without a device, every call does nothing.
typedef struct {
    SDL_AudioDeviceID device;
    Synth synth;
    // The volume runs from 0 to 1.
    float volume;
} AudioOutput;

void audio_output_open(AudioOutput *audio);
void audio_output_close(AudioOutput *audio);
void audio_output_play(AudioOutput *audio, Cue cue);
