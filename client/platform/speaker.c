#include "platform/speaker.h"

enum { BUFFER_FRAMES = 1024 };

static void fill(void *synth, Uint8 *buffer, int size) {
    synth_mix(synth, (float *)(void *)buffer, size / (2 * (int)sizeof(float)));
}

void speaker_open(Speaker *speaker) {
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = &speaker->synth};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(false) != 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    }
    if (speaker->device) {
        synth_init(&speaker->synth);
        SDL_PauseAudioDevice(speaker->device, false);
    }
}

void speaker_close(Speaker *speaker) {
    if (speaker->device) {
        SDL_CloseAudioDevice(speaker->device);
        synth_free(&speaker->synth);
    }
}

void speaker_play(Speaker *speaker, Cue cue) {
    if (speaker->device) {
        cue.loudness *= speaker->volume * speaker->volume;
        SDL_LockAudioDevice(speaker->device);
        synth_play(&speaker->synth, cue);
        SDL_UnlockAudioDevice(speaker->device);
    }
}
