#include "platform/audio.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

// A tone that glides from one pitch to another, with filtered noise mixed in. Times are in seconds.
typedef struct {
    Sound sound;
    float start;
    float length;
    float attack;
    float from_hertz;
    float to_hertz;
    float tone;
    float noise;
} Note;

// The pitched notes are all in C major, so that any may sound together. The columns are in the
// order of Note's fields: sound, start, length, attack, from and to hertz, tone, and noise.
static const Note NOTES[] = {
    {SOUND_EAT, 0, 0.09f, 0.004f, 523, 784, 0.3f},
    {SOUND_EAT, 0.05f, 0.16f, 0.004f, 1047, 1047, 0.2f},
    {SOUND_BOOST, 0, 0.26f, 0.08f, 500, 1400, 0, 0.22f},
    {SOUND_BOOST, 0, 0.26f, 0.08f, 98, 131, 0.08f},
    {SOUND_DEATH, 0, 0.55f, 0.003f, 2400, 120, 0, 0.7f},
    {SOUND_DEATH, 0, 0.6f, 0.003f, 196, 44, 0.45f},
    {SOUND_PORTAL, 0, 0.3f, 0.06f, 262, 1568, 0.16f},
    {SOUND_PORTAL, 0.03f, 0.3f, 0.06f, 1568, 392, 0.12f},
    {SOUND_FOLD, 0, 1.7f, 1.2f, 65, 131, 0.3f},
    {SOUND_FOLD, 0, 1.7f, 1.2f, 98, 196, 0.2f},
    {SOUND_FOLD, 0, 1.6f, 1.3f, 200, 1800, 0, 0.2f},
    {SOUND_FOLD, 1.45f, 0.6f, 0.01f, 523, 523, 0.2f},
    {SOUND_COUNT, 0, 0.2f, 0.004f, 392, 392, 0.35f},
    {SOUND_GO, 0, 0.55f, 0.004f, 784, 784, 0.3f},
    {SOUND_GO, 0, 0.55f, 0.004f, 523, 523, 0.2f},
    {SOUND_FANFARE, 0, 0.3f, 0.01f, 392, 392, 0.25f},
    {SOUND_FANFARE, 0.13f, 0.9f, 0.01f, 523, 523, 0.25f},
    {SOUND_FANFARE, 0.26f, 0.9f, 0.01f, 659, 659, 0.22f},
    {SOUND_FANFARE, 0.39f, 1.1f, 0.01f, 784, 784, 0.22f},
    {SOUND_WIN, 0, 1.1f, 0.01f, 1047, 1047, 0.22f},
    {SOUND_NEAR_MISS, 0, 0.2f, 0.08f, 2600, 900, 0, 0.2f},
    {SOUND_STEP, 0, 0.07f, 0.01f, 900, 500, 0, 0.2f},
    {SOUND_PUSH, 0, 0.16f, 0.01f, 110, 73, 0.35f, 0.5f},
    {SOUND_CHIME, 0, 0.5f, 0.004f, 659, 659, 0.22f},
    {SOUND_CHIME, 0.1f, 0.7f, 0.004f, 1047, 1047, 0.2f},
    {SOUND_CAPTURE, 0, 0.5f, 0.15f, 400, 2600, 0, 0.16f},
    {SOUND_CAPTURE, 0, 0.25f, 0.005f, 392, 392, 0.18f},
    {SOUND_CAPTURE, 0.07f, 0.25f, 0.005f, 523, 523, 0.18f},
    {SOUND_CAPTURE, 0.14f, 0.45f, 0.005f, 784, 784, 0.18f},
    {SOUND_EMPTY_LOOP, 0, 0.2f, 0.005f, 330, 330, 0.25f},
    {SOUND_EMPTY_LOOP, 0.16f, 0.5f, 0.005f, 262, 247, 0.25f},
    {SOUND_PICK_UP, 0, 0.18f, 0.01f, 262, 1047, 0.25f},
    {SOUND_PICK_UP, 0.16f, 0.4f, 0.004f, 1319, 1319, 0.16f},
    {SOUND_CUT, 0, 0.14f, 0.002f, 5200, 1500, 0, 0.45f},
    {SOUND_CUT, 0.05f, 0.3f, 0.002f, 1568, 196, 0.22f},
    {SOUND_FRUIT, 0, 0.12f, 0.004f, 523, 1047, 0.28f},
    {SOUND_FRUIT, 0.08f, 0.2f, 0.004f, 1319, 1319, 0.18f},
    {SOUND_FRUIT, 0.15f, 0.35f, 0.004f, 1568, 1568, 0.16f},
    {SOUND_CLICK, 0, 0.05f, 0.002f, 784, 659, 0.14f},
};

static void add_note(Clip *clip, const Note *note) {
    int first = (int)(note->start * SAMPLE_RATE);
    int end = first + (int)(note->length * SAMPLE_RATE);
    if (!clip->samples || end > clip->count) {
        clip->samples = alloc_resize(clip->samples, (size_t)end, sizeof(float));
        for (int i = clip->count; i < end; i++) {
            clip->samples[i] = 0;
        }
        clip->count = end;
    }
    Random random = {(uint64_t)note->sound};
    float phase = 0;
    float hiss = 0;
    for (int i = first; i < end; i++) {
        float time = (float)(i - first) / SAMPLE_RATE;
        float step = TAU * note->from_hertz *
                     powf(note->to_hertz / note->from_hertz, time / note->length) / SAMPLE_RATE;
        float left = (note->length - time) / (note->length - note->attack);
        phase = fmodf(phase + step, TAU);
        hiss += ((float)random_below(&random, 2001) / 1000 - 1 - hiss) * step;
        clip->samples[i] +=
            fminf(time / note->attack, left * left) *
            (note->tone * (sinf(phase) + 0.25f * sinf(2 * phase)) + 3 * note->noise * hiss);
    }
}

void synth_init(Synth *synth) {
    *synth = (Synth){0};
    for (const Note *note = NOTES; note < NOTES + COUNT_OF(NOTES); note++) {
        add_note(&synth->clips[note->sound], note);
    }
}

void synth_free(Synth *synth) {
    for (int i = 0; i < SOUND_KINDS; i++) {
        free(synth->clips[i].samples);
    }
}

void synth_play(Synth *synth, Cue cue) {
    float angle = (cue.pan + 1) * GLM_PI_4f;
    for (Voice *voice = synth->voices; voice < synth->voices + MOST_VOICES; voice++) {
        if (!voice->clip) {
            *voice = (Voice){.clip = &synth->clips[cue.sound],
                             .gains = {cue.loudness * cosf(angle), cue.loudness * sinf(angle)}};
            return;
        }
    }
}

// A voice is free again once its clip has ended.
static void mix_voice(Voice *voice, float *out, int frames) {
    for (int i = 0; i < 2 * frames; i += 2) {
        float sample = voice->clip->samples[voice->position++];
        out[i] += sample * voice->gains[0];
        out[i + 1] += sample * voice->gains[1];
        if (voice->position >= voice->clip->count) {
            voice->clip = NULL;
            return;
        }
    }
}

void synth_mix(Synth *synth, float *out, int frames) {
    for (int i = 0; i < 2 * frames; i++) {
        out[i] = 0;
    }
    for (Voice *voice = synth->voices; voice < synth->voices + MOST_VOICES; voice++) {
        if (voice->clip) {
            mix_voice(voice, out, frames);
        }
    }
    // Many sounds at once get rounder, and do not clip.
    for (int i = 0; i < 2 * frames; i++) {
        out[i] /= sqrtf(1 + out[i] * out[i]);
    }
}
