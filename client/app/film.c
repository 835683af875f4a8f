#include "app/film.h"

enum { PICTURES_PER_SECOND = 25, FRAMES_PER_PICTURE = SAMPLE_RATE / PICTURES_PER_SECOND };
_Static_assert(FRAMES_PER_PICTURE % BLOCK_FRAMES == 0, "a picture's sound is whole blocks");

static Path picture_path(const char *directory, int number) {
    return path_of("%s/%06d.png", directory, number);
}

// The directory comes first, since the sound may go in it.
static bool prepare_files(Film *film, const RunOptions *options, Error *error) {
    if (!directory_create(options->film, error)) {
        return false;
    }
    if (options->sound_file && !wav_file_open(&film->sound, options->sound_file, error)) {
        return false;
    }
    // All of an earlier film is set aside, or the end of a longer one would follow the new one.
    for (int number = 0; file_size(picture_path(options->film, number).text) >= 0; number++) {
        if (!file_set_aside(picture_path(options->film, number).text, error)) {
            return false;
        }
    }
    return true;
}

static bool save_sound(Film *film, Context *context) {
    float samples[2 * FRAMES_PER_PICTURE];
    audio_output_follow(&context->audio, context->situation);
    mixer_write(&context->audio.mixer, samples, FRAMES_PER_PICTURE);
    return wav_file_append(&film->sound, samples, FRAMES_PER_PICTURE, &context->fault);
}

bool film_step(Film *film, Context *context, Screen *replay, int most_seconds) {
    const float seconds = 1.0f / PICTURES_PER_SECOND;
    const RunOptions *options = &context->options;
    int number = film->pictures++;
    if (number == 0 && !prepare_files(film, options, &context->fault)) {
        return false;
    }
    // Asking about quitting also keeps the held keys up to date.
    if (number == most_seconds * PICTURES_PER_SECOND || replay->still || SDL_QuitRequested()) {
        return false;
    }
    Nanos now = number * SECOND / PICTURES_PER_SECOND;
    Target target = window_target(&context->window);
    replay->update(replay, now, seconds);
    replay->draw(replay, &target, now, seconds);
    bool saved = shell_save_png(context->window.window, picture_path(options->film, number).text,
                                &context->fault);
    SDL_GL_SwapWindow(context->window.window);
    return saved && (!options->sound_file || save_sound(film, context));
}

void film_close(Film *film) {
    wav_file_close(&film->sound);
}
