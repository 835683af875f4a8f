#include "app/screen.h"

#include "system/json_line.h"

// Motion is not asked to cover a longer stall than this.
static const float LONGEST_FRAME_SECONDS = 0.5f;

typedef struct {
    Nanos start;
    int64_t uploaded_at_start;
    int frames;
} Meter;

static void toggle_full_screen(const Window *window) {
    bool full = SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

// Returns whether the player asked to quit.
static bool take_events(Screen *screen, const Window *window) {
    bool quit = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (screen->handle_event(screen, &event, clock_now())) {
            continue;
        }
        bool pressed = event.type == SDL_KEYDOWN && !event.key.repeat;
        quit |=
            event.type == SDL_QUIT || (pressed && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE);
        if (pressed && event.key.keysym.scancode == SDL_SCANCODE_F11) {
            toggle_full_screen(window);
        }
    }
    return quit;
}

static void print_report(const Screen *screen, const Meter *meter, const Gpu *gpu) {
    double seconds = (double)(clock_now() - meter->start) / SECOND;
    double uploaded = (double)(gpu->uploaded_bytes - meter->uploaded_at_start);
    json_t *result = json_pack("{sf sf}", "fps", meter->frames / seconds, "upload_bytes_per_frame",
                               meter->frames ? uploaded / meter->frames : 0);
    screen->report(screen, result);
    json_line_print(result);
}

bool screen_run(Screen *screen, const Window *window, const Gpu *gpu, const Arguments *given,
                Error *error) {
    // A hidden window is not held back by the display. This is a little short, so that it never
    // competes with one that is.
    Nanos shortest_frame = given->uncapped ? 0 : SECOND / (window_refresh_rate(window) + 2);
    bool timed = given->seconds != ARGUMENT_UNSET;
    Meter meter = {0};
    for (Nanos last = clock_now();;) {
        bool quit = take_events(screen, window);
        Nanos now = clock_now();
        bool was_started = screen->started;
        Target target = window_target(window);
        screen->draw(screen, &target, now,
                     fminf((float)(now - last) / SECOND, LONGEST_FRAME_SECONDS));
        last = now;
        meter = was_started ? meter : (Meter){clock_now(), gpu->uploaded_bytes, -1};
        meter.frames++;
        // A person stays to read of a failure, and a script does not.
        if (quit || (timed && (screen->failed ||
                               (was_started && now - meter.start >= given->seconds * SECOND)))) {
            break;
        }
        SDL_GL_SwapWindow(window->window);
        clock_nap_until(now + shortest_frame);
    }
    if (given->json) {
        print_report(screen, &meter, gpu);
    }
    if (given->screenshot && !window_save_png(window, given->screenshot, error)) {
        return false;
    }
    return !screen->failed || FAIL(error, "%s", screen->failure.text);
}
