#include "app/film.h"
#include "app/loop.h"
#include "base/alloc.h"
#include "player_data/identity.h"
#include "screens/replay_screen.h"
#include "session/server_list.h"
#include "system/log.h"

#include <unistd.h>

// Before any window, so that a mistake on the command line is reported at once.
static bool prepare_screen(Menu *menu, Arguments *given, Error *error) {
    if (given->replay) {
        Playback playback;
        bool loaded = playback_load(&playback, given->replay, error);
        if (loaded && given->from_second) {
            playback_seek(&playback, given->from_second * TICKS_PER_SECOND);
        }
        if (loaded) {
            menu_show_screen(menu, replay_screen_create(menu->context, &playback));
        }
        playback_free(&playback);
        return loaded;
    }
    if (!given->plays) {
        return true;
    }
    if (given->password_file && !password_read(given->password_file, given->request.hello.password,
                                               PASSWORD_CAPACITY, error)) {
        return false;
    }
    menu_play(menu, &given->request);
    return connection_await_address(menu->play->connection, error);
}

// Someone who started the game from a desktop has no terminal to read.
static void explain_on_the_desktop(const Error *error) {
    if (!isatty(STDERR_FILENO) && getenv("XDG_CURRENT_DESKTOP")) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Snakefold cannot start", error->text, NULL);
    }
}

static bool run_in_window(Context *context, Arguments *given, Error *error) {
    Menu *menu = alloc_zeroed(1, sizeof *menu);
    *menu = (Menu){context, {&context->canvas}, .backdrop = {{context, VIEW_OF_MAP}}};
    bool opened = prepare_screen(menu, given, error) && context_open(context, error);
    if (opened && !menu->screen) {
        loop_show_title(menu);
    }
    bool ready = opened && gpu_prepare_world(&context->gpu, error);
    if (!ready && !menu->screen && !given->replay && given->seconds == ARGUMENT_UNSET) {
        explain_on_the_desktop(error);
    }
    bool good = ready && (context->options.film ? film_run(context, given, menu->screen, error)
                                                : loop_run(menu, given, error));
    menu_free(menu);
    free(menu);
    if (opened) {
        context_close(context);
    }
    local_server_finish(&context->local_server);
    return good && (!context->fault.text[0] || FAIL(error, "%s", context->fault.text));
}

static bool run(Context *context, Arguments *given, Error *error) {
    if (given->status) {
        Address server;
        return address_resolve(given->status, DEFAULT_PORT, &server, error) &&
               server_list_print_one(server, given->json, error);
    }
    if (given->lan) {
        return server_list_print_lan(given->options.lan_port, given->json, error);
    }
    if (!preferences_load(&context->preferences, error)) {
        error_format(&context->toast, "%s. The default is used for that.", error->text);
        log_line("snakefold: %s", context->toast.text);
    }
    if (!identity_load(&context->keys, error)) {
        return false;
    }
    if (given->export_identity) {
        return identity_export(given->export_identity, &context->keys, &context->preferences,
                               error);
    }
    if (given->import_identity) {
        return identity_import(given->import_identity, &context->keys, &context->preferences,
                               error);
    }
    return run_in_window(context, given, error);
}

int main(int argc, char **argv) {
    Arguments given = arguments_read(argc, argv);
    Context context = {given.options};
    Error error;
    if (!keys_start(&error) || !run(&context, &given, &error)) {
        log_line("snakefold: %s", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
