#include "app/play_screen.h"
#include "app/replay_screen.h"
#include "session/server_list.h"
#include "system/log.h"

#include <stdlib.h>

// One of the two is set.
typedef struct {
    Visit *visit;
    Playback *playback;
} Show;

static Quality choose_quality(const Arguments *given) {
    if (given->quality != ARGUMENT_UNSET) {
        return quality_of(given->quality);
    }
    return quality_of(window_is_drawn_in_software() ? QUALITY_MEDIUM : QUALITY_HIGH);
}

static bool run_screen(const Arguments *given, Show show, const Window *window, Gpu *gpu,
                       Error *error) {
    Canvas canvas;
    if (!canvas_init(&canvas, gpu, error)) {
        return false;
    }
    Stage stage = {&canvas, choose_quality(given), given->view, (Lens)given->lens};
    Screen *screen = show.visit ? play_screen_create(show.visit, stage, given->autopilot, error)
                                : replay_screen_create(show.playback, stage);
    bool good = screen && screen_run(screen, window, gpu, given, error);
    if (screen) {
        screen->destroy(screen);
    }
    canvas_free(&canvas);
    return good;
}

static bool run_in_window(const Arguments *given, Show show, Error *error) {
    Window window;
    if (!window_open(&window, given->width, given->height, !given->uncapped, error)) {
        return false;
    }
    Gpu gpu;
    bool good = gpu_init(&gpu, error);
    if (good) {
        good = run_screen(given, show, &window, &gpu, error);
        gpu_free(&gpu);
    }
    window_close(&window);
    return good;
}

static bool play(const Arguments *given, Error *error) {
    Visit visit;
    if (!visit_begin(&visit, given, error)) {
        return false;
    }
    bool good = run_in_window(given, (Show){.visit = &visit}, error);
    return visit_end(&visit, error) && good;
}

static bool watch_replay(const Arguments *given, Error *error) {
    Playback playback;
    bool good = playback_load(&playback, given->replay, error) &&
                run_in_window(given, (Show){.playback = &playback}, error);
    playback_free(&playback);
    return good;
}

static bool run(const Arguments *given, Error *error) {
    if (given->status) {
        Address server;
        return address_resolve(given->status, DEFAULT_PORT, &server, error) &&
               server_list_print_one(server, given->json, error);
    }
    if (given->lan) {
        return server_list_print_lan(given->lan_port, given->json, error);
    }
    return given->replay ? watch_replay(given, error) : play(given, error);
}

int main(int argc, char **argv) {
    Arguments given = arguments_read(argc, argv);
    Error error;
    if (!keys_start(&error) || !run(&given, &error)) {
        log_line("snakefold: %s", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
