// The page gets each sound whole, so a slow picture cannot break it up.
#include "platform/audio.h"

#include "base/bytes.h"
#include "browser/imports.h"

enum { BLOCK_FRAMES = 1024 };

void audio_output_open(AudioOutput *audio) {
    synth_init(&audio->synth);
}

void audio_output_close(AudioOutput *audio) {
    synth_free(&audio->synth);
}

static bool is_sounding(const Synth *synth) {
    for (int i = 0; i < MOST_VOICES; i++) {
        if (synth->voices[i].clip) {
            return true;
        }
    }
    return false;
}

void audio_output_play(AudioOutput *audio, Cue cue) {
    if (audio->volume == 0 || !page_can_play_sound()) {
        return;
    }
    cue.loudness *= audio->volume * audio->volume;
    synth_play(&audio->synth, cue);
    Bytes samples = {0};
    int frames = 0;
    for (; is_sounding(&audio->synth); frames += BLOCK_FRAMES) {
        float block[2 * BLOCK_FRAMES];
        synth_mix(&audio->synth, block, BLOCK_FRAMES);
        bytes_append(&samples, block, sizeof block);
    }
    if (frames > 0) {
        page_play_sound(samples.data, frames, SAMPLE_RATE);
    }
    bytes_free(&samples);
}
