#include "app/film.h"

enum { PICTURES_PER_SECOND = 25 };

bool film_step(Context *context, Screen *replay, int number, int most_seconds) {
    const float seconds = 1.0f / PICTURES_PER_SECOND;
    const char *directory = context->options.film;
    // Asking about quitting also keeps the held keys up to date.
    if ((number == 0 && !directory_create(directory, &context->fault)) ||
        number == most_seconds * PICTURES_PER_SECOND || replay->still || SDL_QuitRequested()) {
        return false;
    }
    Nanos now = number * SECOND / PICTURES_PER_SECOND;
    Target target = window_target(&context->window);
    replay->update(replay, now, seconds);
    replay->draw(replay, &target, now, seconds);
    bool saved = shell_save_png(context->window.window,
                                path_of("%s/%06d.png", directory, number).text, &context->fault);
    SDL_GL_SwapWindow(context->window.window);
    return saved;
}
