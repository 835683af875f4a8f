// Sound through SDL. client/browser has the page's version.
#include "platform/audio.h"

enum { BUFFER_FRAMES = 1024 };

static void fill(void *synth, Uint8 *buffer, int size) {
    synth_mix(synth, (float *)(void *)buffer, size / (2 * (int)sizeof(float)));
}

void audio_output_open(AudioOutput *audio) {
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = &audio->synth};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(false) != 0) {
        audio->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    }
    if (audio->device) {
        synth_init(&audio->synth);
        SDL_PauseAudioDevice(audio->device, false);
    }
}

void audio_output_close(AudioOutput *audio) {
    if (audio->device) {
        SDL_CloseAudioDevice(audio->device);
        synth_free(&audio->synth);
    }
}

void audio_output_play(AudioOutput *audio, Cue cue) {
    if (audio->device) {
        cue.loudness *= audio->volume * audio->volume;
        SDL_LockAudioDevice(audio->device);
        synth_play(&audio->synth, cue);
        SDL_UnlockAudioDevice(audio->device);
    }
}
