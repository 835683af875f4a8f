#include "sound/mixer.h"

#include <string.h>

// This is 1 dB below full scale, which leaves room for the peaks between samples.
static const float CEILING = 0.89f;
// At each block the limiter gives back this share of the gain, and so all of it in half a second.
static const float RECOVERY = BLOCK_SECONDS / 0.5f;

void mixer_play(Mixer *mixer, Cue cue, float volume) {
    effects_play(&mixer->effects, cue, &mixer->music, volume, (double)mixer->frames / SAMPLE_RATE);
}

static float peak_of(const float block[BLOCK_SAMPLES]) {
    float peak = 0;
    for (int i = 0; i < BLOCK_SAMPLES; i++) {
        peak = glm_max(peak, fabsf(block[i]));
    }
    return peak;
}

static void write_block(Mixer *mixer, float out[BLOCK_SAMPLES]) {
    float next[BLOCK_SAMPLES];
    music_write_block(&mixer->music, next);
    synth_add_block(&mixer->effects.synth, next);
    float next_peak = peak_of(next);

    float from = 1 - mixer->reduction;
    float peak = fmaxf(fmaxf(mixer->held_peak, next_peak), CEILING);
    float to = fminf(from + RECOVERY, CEILING / peak);
    float slope = (to - from) / BLOCK_SAMPLES;
    for (int i = 0; i < BLOCK_SAMPLES; i++) {
        out[i] = mixer->held[i] * (from + slope * (float)i);
    }
    memcpy(mixer->held, next, sizeof next);
    mixer->held_peak = next_peak;
    mixer->reduction = 1 - to;
}

void mixer_write(Mixer *mixer, float *out, int frames) {
    mixer->frames += frames;
    if (!music_is_playing(&mixer->music) && mixer->effects.synth.voice_count == 0 &&
        mixer->held_peak == 0) {
        memset(out, 0, 2 * (size_t)frames * sizeof *out);
        return;
    }
    for (int i = 0; i < frames; i += BLOCK_FRAMES) {
        write_block(mixer, out + 2 * i);
    }
}
