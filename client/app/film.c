#include "app/film.h"

enum { PICTURES_PER_SECOND = 25 };

bool film_run(Context *context, const Arguments *given, Screen *replay, Error *error) {

    const float seconds = 1.0f / PICTURES_PER_SECOND;
    int most = given->seconds == ARGUMENT_UNSET ? INT_MAX : given->seconds * PICTURES_PER_SECOND;
    bool good = directory_create(given->options.film, error);
    // Asking about quitting also keeps the held keys up to date.
    for (int number = 0; good && number < most && !replay->still && !SDL_QuitRequested();
         number++) {
        Nanos now = number * SECOND / PICTURES_PER_SECOND;
        Target target = window_target(&context->window);
        replay->update(replay, now, seconds);
        replay->draw(replay, &target, now, seconds);
        good = window_save_png(&context->window,
                               path_of("%s/%06d.png", given->options.film, number).text, error);
        SDL_GL_SwapWindow(context->window.window);
    }
    return good;
}
