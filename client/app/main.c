#include "app/play_screen.h"
#include "net/udp_transport.h"
#include "system/log.h"

#include <stdlib.h>

typedef struct {
    Arguments given;
    LocalServer local_server;
    Address server;
    Window window;
    Gpu gpu;
    Canvas canvas;
} App;

static Quality choose_quality(const Arguments *given) {
    if (given->quality != ARGUMENT_UNSET) {
        return quality_of(given->quality);
    }
    return quality_of(window_is_drawn_in_software() ? QUALITY_MEDIUM : QUALITY_HIGH);
}

static bool play(App *app, Error *error) {
    Transport *transport = udp_transport_dial(app->server, error);
    if (!transport) {
        return false;
    }
    PlayScreen screen;
    play_screen_init(&screen, transport, &app->local_server,
                     (Stage){&app->canvas, choose_quality(&app->given)}, &app->given);
    bool good = screen_run(&screen.screen, &app->window, &app->gpu, &app->given, error);
    play_screen_free(&screen);
    return good;
}

static bool run_in_window(App *app, Error *error) {
    if (!window_open(&app->window, app->given.width, app->given.height, !app->given.uncapped,
                     error)) {
        return false;
    }
    bool good = false;
    if (gpu_init(&app->gpu, error)) {
        if (canvas_init(&app->canvas, &app->gpu, error)) {
            good = play(app, error);
            canvas_free(&app->canvas);
        }
        gpu_free(&app->gpu);
    }
    window_close(&app->window);
    return good;
}

static bool run(App *app, Error *error) {
    if (app->given.connect) {
        return address_resolve(app->given.connect, DEFAULT_PORT, &app->server, error) &&
               run_in_window(app, error);
    }
    if (!local_server_start(&app->local_server, app->given.map, app->given.bots, error)) {
        return false;
    }
    app->server = app->local_server.address;
    bool good = run_in_window(app, error);
    local_server_stop(&app->local_server);
    return good;
}

int main(int argc, char **argv) {
    App app = {.given = arguments_read(argc, argv)};
    Error error;
    if (!run(&app, &error)) {
        log_line("snakefold: %s", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
