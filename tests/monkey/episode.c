#include "episode.h"

#include "actions.h"
#include "chance.h"
#include "errands.h"
#include "play/play_screen.h"
#include "simulated_system.h"
#include "verdict.h"

#include <inttypes.h>

enum { ERRANDS_IN_EPISODE = 3 };

static void choose_drivers(const Episode *episode) {
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    setenv(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", true);
    // A gamepad that is really plugged in must not join in.
    setenv(SDL_HINT_JOYSTICK_HIDAPI, "0", true);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("LP_NUM_THREADS", "0", true);
    setenv("GALLIUM_THREAD", "false", true);
    setenv("MESA_DEBUG", "1", true);
    setenv("MESA_SHADER_CACHE_DIR", OUTPUT_DIRECTORY, true);
    setenv("GALLIUM_NOOP", episode->draws ? "false" : "true", true);
}

static RunOptions random_options(Random *random, const Episode *episode) {
    SDL_Point size = random_window_size(random);
    RunOptions options = {.lan_port = DEFAULT_PORT,
                          .view = VIEW_OF_MAP,
                          .quality = QUALITY_OF_SETTINGS,
                          .width = size.x,
                          .height = size.y,
                          .verbose = episode->is_verbose};
    if (one_in(random, 4)) {
        options.view = random_below(random, VIEW_COUNT);
        options.lens = random_below(random, LENS_COUNT);
    }
    options.autopilot = one_in(random, 12);
    return options;
}

// This is what --map or --connect would ask for.
static void start_game_at_once(Monkey *monkey) {
    Random *random = &monkey->random;
    Context *context = &monkey->app.context;
    PlayRequest request = {.room = context->preferences.room};
    request.hello.mode = random_below(random, MODE_COUNT + 1);
    request.hello.spectator = one_in(random, 4);
    if (one_in(random, 2)) {
        request.server = (ServerText){SERVER_HOST};
    } else {
        request.map = path_of("%s", random_map(random));
    }
    screen_stack_show_game(&monkey->app.screens, &play_screen_create(context, &request)->screen);
}

// Seeds go in pairs whose switches are opposite, so that even a short run has each on and off.
typedef struct {
    Random *random;
    Random of_pair;
    bool is_odd;
} SettingChoice;

static void choose_setting(void *context, const Setting *setting) {
    SettingChoice *choice = context;
    randomise_setting(choice->random, setting);
    if (setting->flag) {
        *setting->flag = one_in(&choice->of_pair, 2) != choice->is_odd;
    }
}

static void open_game(Monkey *monkey, const Episode *episode) {
    App *app = &monkey->app;
    Error error;
    app->given =
        (Arguments){.options = random_options(&monkey->random, episode), .seconds = ARGUMENT_UNSET};
    app->context.options = app->given.options;
    SettingChoice choice = {.random = &monkey->random,
                            .of_pair = {((uint64_t)episode->seed + 1) / 2},
                            .is_odd = episode->seed % 2};
    if (!preferences_write_edited(choose_setting, &choice, &error) ||
        !context_load_player(&app->context, &error)) {
        fail_episode("%s", error.text);
    }
    screen_stack_init(&app->screens, &app->context);
    if (one_in(&monkey->random, 8)) {
        start_game_at_once(monkey);
    }
    if (!app_open(app, &error)) {
        fail_episode("%s", error.text);
    }
    monkey->devices = devices_create(app->context.window.window);
    monkey_run_frame(monkey);
}

static void act(Monkey *monkey, int actions) {
    for (int i = 0; i < actions && !monkey->app.quit; i++) {
        do_random_action(monkey);
    }
}

void episode_run(const Episode *episode, Reached *reached) {
    choose_drivers(episode);
    Monkey *monkey = alloc_zeroed(1, sizeof *monkey);
    monkey->random = (Random){(uint64_t)episode->seed};
    monkey->is_verbose = episode->is_verbose;
    monkey->screenshot = episode->screenshot;
    monkey->reached = reached;
    monkey->frame_time = 33 * MILLISECOND;
    monkey->hand = (Hand)random_below(&monkey->random, HAND_COUNT);
    simulated_system_start(random_next(&monkey->random));
    Error error;
    if (!keys_start(&error)) {
        fail_episode("%s", error.text);
    }
    monkey->internet = internet_create(random_next(&monkey->random));
    internet_start_server(monkey->internet, false);
    open_game(monkey, episode);

    if (monkey->app.screens.game) {
        act(monkey, episode->actions);
    }
    for (int i = 0; i < ERRANDS_IN_EPISODE; i++) {
        find_way_out(monkey);
        run_errand(monkey, (uint64_t)episode->seed * ERRANDS_IN_EPISODE + i);
        act(monkey, episode->actions);
    }
    // The others quit from wherever they are.
    if (!one_in(&monkey->random, 4)) {
        find_way_out(monkey);
    }
    app_close(&monkey->app);
    internet_stop_server(monkey->internet, true);
    if (monkey->misfit_place.text[0]) {
        _Exit(EXIT_FAILURE);
    }
    printf("seed %d passed, and its text has the hash %016" PRIx64 "\n", episode->seed,
           monkey->layout.hash);
}
