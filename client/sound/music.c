#include "sound/music.h"

#include <string.h>

// The gain takes this long to go from 1 to 0.
static const float FADE_SECONDS = 0.5f;

void music_follow(Music *music, Situation situation, float volume) {
    music->situation = situation;
    music->wanted_gain = situation.mood == MOOD_SILENT ? 0 : volume * volume;
}

bool music_is_playing(const Music *music) {
    return music->gain > 0 || music->wanted_gain > 0;
}

Harmony music_harmony(const Music *music) {
    if (music->sequencer.mood == MOOD_SILENT) {
        return (Harmony){.key = music->sequencer.harmony.key, .surface = music->situation.surface};
    }
    return music->sequencer.harmony;
}

static void play_step(Music *music) {
    MusicStep step = sequencer_step(&music->sequencer, &music->situation);
    if (step.damps) {
        synth_damp(&music->synth);
    }
    for (int i = 0; i < step.note_count; i++) {
        synth_play(&music->synth, step.notes[i]);
    }
    music->seconds_until_step += step.seconds;
}

// Nothing is left to ring on when the music comes back.
static void stop(Music *music) {
    sequencer_stop(&music->sequencer);
    music->seconds_until_step = 0;
    music->synth.voice_count = 0;
    memset(&music->reverb, 0, sizeof music->reverb);
}

void music_write_block(Music *music, float out[BLOCK_SAMPLES]) {
    memset(out, 0, BLOCK_SAMPLES * sizeof *out);
    if (!music_is_playing(music)) {
        return;
    }
    if (music->wanted_gain > 0) {
        if (music->seconds_until_step <= 0) {
            play_step(music);
        }
        music->seconds_until_step -= BLOCK_SECONDS;
    }
    // The game tells of a fold only once a picture, and the music may be made further ahead.
    music->situation.seconds_until_folded -= BLOCK_SECONDS;
    synth_add_block(&music->synth, out);
    reverb_add_block(&music->reverb, out);

    float from = music->gain;
    float most_change = BLOCK_SECONDS / FADE_SECONDS;
    music->gain = glm_clamp(music->wanted_gain, from - most_change, from + most_change);
    float slope = (music->gain - from) / BLOCK_SAMPLES;
    for (int i = 0; i < BLOCK_SAMPLES; i++) {
        out[i] *= from + slope * (float)i;
    }
    if (!music_is_playing(music)) {
        stop(music);
    }
}
