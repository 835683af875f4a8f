#include "app/app.h"

#include "player_data/identity.h"

#include "screens/replay_screen.h"
#include "system/log.h"
#include "udp/discovery.h"
#include "udp/server_list.h"

static bool prepare_replay(App *app, Error *error) {
    Playback playback;
    if (!playback_load(&playback, app->given.replay, error)) {
        playback_free(&playback);
        return false;
    }
    if (app->given.from_second) {
        playback_seek(&playback,
                      app->given.from_second * match_ticks_per_second(&playback.replica.match));
    }
    screen_stack_show_game(&app->screens, replay_screen_create(&app->context, &playback));
    return true;
}

// This runs before there is a window, so that a mistake on the command line is reported at once.
static bool prepare_screen(App *app, Error *error) {
    Arguments *given = &app->given;
    if (given->replay) {
        return prepare_replay(app, error);
    }
    if (given->edit) {
        return app_show_editor(app, error);
    }
    if (given->link_fault.text[0]) {
        return FAIL(error, "%s", given->link_fault.text);
    }
    if (!given->plays) {
        return true;
    }
    if (given->password_file && !password_read(given->password_file, given->request.hello.password,
                                               PASSWORD_CAPACITY, error)) {
        return false;
    }
    PlayScreen *play = play_screen_create(&app->context, &given->request);
    screen_stack_show_game(&app->screens, &play->screen);
    return connection_await_server(play->connection, error);
}

static bool run_in_window(App *app, Error *error) {
    screen_stack_init(&app->screens, &app->context);
    bool ready = prepare_screen(app, error) && app_open(app, error);
    if (!ready && !app->screens.game && !app->given.replay && !app->given.edit &&
        app->given.seconds == ARGUMENT_UNSET) {
        shell_explain_failure(error);
    }
    while (ready && !app->quit) {
        clock_sleep_roughly_until(app_step(app));
    }
    bool good = ready && app_finish(app, error);
    app_close(app);
    const Error *fault = &app->context.fault;
    if (good && fault->text[0]) {
        return FAIL(error, "%s", fault->text);
    }
    return good;
}

static bool run(App *app, Error *error) {
    const Arguments *given = &app->given;
    Context *context = &app->context;
    if (given->status) {
        Address server;
        return discovery_locate(given->status, DEFAULT_PORT, &server, error) &&
               server_list_print_one(server, given->json, error);
    }
    if (given->lan) {
        return server_list_print_lan(given->options.lan_port, given->json, error);
    }
    if (!context_load_player(context, error)) {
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

    return run_in_window(app, error);
}

int main(int argc, char **argv) {
    // The process has so far done nothing but load, without waiting.
    Nanos started = clock_now() - clock() * (SECOND / CLOCKS_PER_SEC);
    Arguments given = arguments_read(argc, argv);
    given.options.system_language = language_start();
    App app = {.given = given, .context.options = given.options, .stats.process_started = started};
    Error error;
    if (!keys_start(&error) || !run(&app, &error)) {
        log_line("snakefold: %s", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
