// Sound through SDL, which calls the mixer on a thread of its own. client/browser has the page's
// version.
#include "platform/audio_output.h"

enum { BUFFER_FRAMES = 16 * BLOCK_FRAMES };

static void fill(void *mixer, Uint8 *buffer, int size) {
    mixer_write(mixer, (float *)(void *)buffer, size / (2 * (int)sizeof(float)));
}

void audio_output_open(AudioOutput *audio) {
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = &audio->mixer};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(false) != 0) {
        audio->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    }
    if (audio->device) {
        SDL_PauseAudioDevice(audio->device, false);
    }
}

void audio_output_close(AudioOutput *audio) {
    if (audio->device) {
        SDL_CloseAudioDevice(audio->device);
    }
}

// SDL's lock does nothing when there is no device.
void audio_output_play(AudioOutput *audio, Cue cue) {
    SDL_LockAudioDevice(audio->device);
    mixer_play(&audio->mixer, cue, audio->volume);
    SDL_UnlockAudioDevice(audio->device);
}

void audio_output_follow(AudioOutput *audio, Situation situation) {
    SDL_LockAudioDevice(audio->device);
    music_follow(&audio->mixer.music, situation, audio->music_volume);
    SDL_UnlockAudioDevice(audio->device);
}
