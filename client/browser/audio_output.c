// The page gets each effect whole, and the music some way ahead, so a slow picture cannot break
// either of them up. The page mixes them.
#include "platform/audio_output.h"

#include "base/bytes.h"
#include "browser/imports.h"
#include "system/clock.h"

enum { MUSIC_FRAMES = 64 * BLOCK_FRAMES };

// The page opens the device itself, at the player's first press.
void audio_output_open(AudioOutput *audio) {
    (void)audio;
}

void audio_output_close(AudioOutput *audio) {
    (void)audio;
}

void audio_output_play(AudioOutput *audio, Cue cue) {
    if (!page_can_play_sound()) {
        return;
    }
    Effects *effects = &audio->mixer.effects;
    effects_play(effects, cue, &audio->mixer.music, audio->volume, (double)clock_now() / SECOND);
    Bytes samples = {0};
    int frames = 0;
    for (; effects->synth.voice_count > 0; frames += BLOCK_FRAMES) {
        float block[BLOCK_SAMPLES] = {0};
        synth_add_block(&effects->synth, block);
        bytes_append(&samples, block, sizeof block);
    }
    if (frames > 0) {
        page_play_sound(samples.data, frames);
    }
    bytes_free(&samples);
}

void audio_output_follow(AudioOutput *audio, Situation situation) {
    Music *music = &audio->mixer.music;
    // What is made now is heard only after all that is queued.
    situation.seconds_until_folded -= page_queued_music_seconds();
    music_follow(music, situation, audio->music_volume);
    while (music_is_playing(music) && page_wants_music()) {
        float samples[2 * MUSIC_FRAMES];
        for (int i = 0; i < MUSIC_FRAMES; i += BLOCK_FRAMES) {
            music_write_block(music, samples + 2 * i);
        }
        page_queue_music(samples, MUSIC_FRAMES);
    }
}
