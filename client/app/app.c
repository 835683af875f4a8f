#include "app/app.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "editor/map_file.h"
#include "mapfile/map_load.h"
#include "play/play_pause.h"
#include "system/log.h"

// Motion is not asked to cover a longer stall than this.
static const float LONGEST_FRAME_SECONDS = 0.5f;
// How long the picture goes on moving after the last input: for a game that is standing still or a
// window in the background, and for the backdrop in the foreground.
#define SETTLING_TIME (2 * SECOND)
#define ATTRACTING_TIME (45 * SECOND)
// Input and connections need attention this often, even with nothing to draw.
#define IDLE_STEP_TIME (40 * MILLISECOND)
#define TIMING_INTERVAL (125 * MILLISECOND)
enum { LEAST_FRAME_CAP = 10, SMOOTH_RATE = 60 };

// Returns whether there were any.
static bool take_events(App *app) {
    Context *context = &app->context;
    bool any = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        touch_translate(&context->controls.touch, &event, window_size(&context->window));
        controls_note_event(&context->controls, &event);
        // A stick at rest never stops trembling.
        if (event.type != SDL_JOYAXISMOTION && event.type != SDL_CONTROLLERAXISMOTION) {
            any = true;
        }
        if (event.type == SDL_QUIT) {
            app->quit = true;
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) {
            if (screen_stack_ask_to_quit(&app->screens)) {
                app->quit = true;
            }
        } else if (event_is_key(&event, SDL_SCANCODE_F11)) {
            context->preferences.fullscreen = !context->preferences.fullscreen;
            context_commit_preferences(context);
        } else if (!text_input_take_event(&app->text_input, &event)) {
            screen_stack_handle_event(&app->screens, &event);
        }
    }
    return any;
}

// A phone has small pixels and few of them to spare.
static void fit_canvas(Context *context, const Target *target) {
    Canvas *canvas = &context->canvas;
    Touch *touch = &context->controls.touch;
    bool is_like_phone = IN_BROWSER || touch->is_in_use || target->height > target->width;
    canvas->least_scale =
        is_like_phone ? (float)target->width / window_size(&context->window).x : 0;
    canvas->edited = NULL;
    touch->button_count = 0;
    touch->drawing_size = v2(0, 0);
}

static void draw(App *app, Nanos now, float seconds) {
    Context *context = &app->context;
    Target target = window_target(&context->window);
    fit_canvas(context, &target);
    screen_stack_draw(&app->screens, &target, now, seconds);
    if (screen_stack_run_menu(&app->screens)) {
        app->quit = true;
    }
    const Menu *menu = screen_stack_menu(&app->screens);
    Screen *game = app->screens.game;
    // During play, a toast is one of the HUD's captions.
    if (menu || !game->started) {
        toast_draw(&context->toast, &context->canvas, now);
    }
    text_input_update(&app->text_input, menu, menu ? menu->form.has_text_focus : game->wants_text);
    // A game may be played on a gamepad, or only watched, and the desktop sees neither.
    if (menu) {
        SDL_EnableScreenSaver();
    } else {
        SDL_DisableScreenSaver();
    }
    SDL_ShowCursor(menu || !game->play || !game->started || context->preferences.mouse_steers ||
                   !context->preferences.fullscreen);
}

bool app_show_editor(App *app, Error *error) {
    const char *name = app->given.edit;
    MapToEdit map = {.file = name[0] ? path_of("%s", name) : map_file_last_edited()};
    Path found;
    // A stock map is opened as a copy.
    if (name[0] && file_size(name) < 0 && map_locate(name, &found, &(Error){0}) &&
        file_read(found.text, MAP_MOST_BYTES, &map.copy, &(Error){0})) {
        map.file = (Path){0};
    }
    return screen_stack_show_editor(&app->screens, &map, error);
}

bool app_open(App *app, Error *error) {
    app->is_open = context_open(&app->context, error);
    if (!app->is_open) {
        return false;
    }
    text_input_start(&app->text_input, &app->context.controls);
    app->context.canvas.composition = app->text_input.composition;
    if (!screen_stack_menu(&app->screens) && !app->screens.game) {
        screen_stack_show_title(&app->screens);
    }
    app->warm_up = (WarmUp){.match.match_view = match_view_of(&app->context)};
    // A film has nobody waiting at the window.
    app->context.is_warming_up = !app->context.options.film;
    app->last_update = app->last_draw = app->last_activity = clock_now();
    return true;
}

static bool is_hidden(const App *app) {
    Uint32 flags = SDL_GetWindowFlags(app->context.window.window);
    return app->cannot_draw || flags & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED);
}

static bool is_worth_drawing(const App *app, Nanos quiet_for) {
    if (is_hidden(app)) {
        return false;
    }
    Uint32 flags = SDL_GetWindowFlags(app->context.window.window);
    bool attracts = !app->screens.game && !menu_page_behind(&app->screens.main_menu) &&
                    flags & (SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS) &&
                    !app->context.preferences.reduced_motion;
    return quiet_for < (attracts ? ATTRACTING_TIME : SETTLING_TIME);
}

static Nanos shortest_frame(const Context *context) {
    const Preferences *preferences = &context->preferences;
    if (context->options.uncapped) {
        return 0;
    }
    if (preferences->frame_cap) {
        return SECOND / max_int(preferences->frame_cap, LEAST_FRAME_CAP);
    }
    // With vsync the frame is a little short, so that it never competes with the display.
    return SECOND / (shell_refresh_rate(context->window.window) + (preferences->vsync ? 2 : 0));
}

static float seconds_since(Nanos *last, Nanos now) {
    float seconds = fminf((float)(now - *last) / SECOND, LONGEST_FRAME_SECONDS);
    *last = now;
    return seconds;
}

// A person stays to read of a failure, and a script does not.
static bool timed_run_is_over(const App *app, Nanos now) {
    const Screen *game = app->screens.game;
    return app->given.seconds != ARGUMENT_UNSET &&
           ((game && game->failure.text[0]) ||
            (app->stats.start && now - app->stats.start >= app->given.seconds * SECOND));
}

static const PlayScreen *play_of(const App *app) {
    return app->screens.game ? app->screens.game->play : NULL;
}

// The menus need only the canvas, so they work meanwhile. A game waits to begin, unless it would
// stand still for a countdown.
static Nanos warm_up(App *app) {
    Nanos now = app->last_update = app->last_draw = app->last_activity = clock_now();
    if (!app->screens.game || (play_of(app) && play_pause_will_count_down(play_of(app)))) {
        screen_stack_update(&app->screens, now, 0);
    }
    draw(app, now, 0);
    SDL_GL_SwapWindow(app->context.window.window);
    warm_up_step(&app->warm_up);
    return now;
}

// The swap may wait for the display, so now and then the drawing is timed alone.
// A browser has no way to wait for it, and there the time between pictures has to do.
static void time_frame(App *app, Nanos start, float interval) {
    Context *context = &app->context;
    if (!context_quality_is_automatic(context) || start - app->last_timed < TIMING_INTERVAL) {
        return;
    }
    app->last_timed = start;
    glFinish();
    int cap = context->preferences.frame_cap;
    int rate = cap ? clamp_int(cap, LEAST_FRAME_CAP, SMOOTH_RATE) : SMOOTH_RATE;
    QualityLevel before = context->auto_quality.level;
    auto_quality_note(&context->auto_quality,
                      IN_BROWSER ? interval / 1.2f : (float)(clock_now() - start) / SECOND,
                      1 / (float)rate);
    if (context->auto_quality.level != before) {
        context_trace(context, "quality",
                      context->auto_quality.level > before ? "raised" : "lowered");
    }
}

// A game's situation is as its last picture left it.
static void update_music(App *app) {
    Context *context = &app->context;
    if (!app->screens.game) {
        context->situation = (Situation){.mood = MOOD_MENU};
    }
    audio_output_follow(&context->audio,
                        is_hidden(app) ? (Situation){.mood = MOOD_SILENT} : context->situation);
}

// Such a game has time later for all that its first pictures can do without.
static bool is_before_countdown(const App *app) {
    const PlayScreen *play = play_of(app);
    return play && play_pause_will_count_down(play) && !app->stats.first_steering;
}

static bool can_skip_optional_shaders(const App *app) {
    const PlayScreen *play = play_of(app);
    // The last picture may be for --screenshot.
    return !app->quit && (is_before_countdown(app) || (play && play_pause_is_counting_down(play)));
}

// The shaders that nothing has needed yet are compiled when a slow picture costs the player
// nothing.
static void warm_up_behind(App *app) {
    bool is_moving = play_of(app) && play_pause_snake_is_moving(play_of(app));
    if (!warm_up_is_done(&app->warm_up) && !is_moving && !is_before_countdown(app)) {
        warm_up_step(&app->warm_up);
        // The automatic quality must not take this for a slow picture.
        app->last_timed = clock_now();
    }
}

Nanos app_step(App *app) {
    Context *context = &app->context;
    context_note_rejected_shader(context);
    if (!IN_BROWSER && context->options.film) {
        if (!app->stats.start) {
            app->stats.start = clock_now();
        }
        app->stats.frames++;
        app->quit = !film_step(&app->film, context, app->screens.game, app->given.seconds);
        return 0;
    }
    bool had_input = take_events(app);
    context_poll_storage(context);
    if (!IN_BROWSER && port_forward_poll(&context->port_forward, clock_now())) {
        context_trace(context, "router", context->port_forward.answer.text);
    }
    if (context->is_warming_up) {
        return app->cannot_draw ? 0 : warm_up(app);
    }
    Nanos now = clock_now();
    bool changes = screen_stack_update(&app->screens, now, seconds_since(&app->last_update, now));
    if (had_input || changes || context->toast.message.text[0]) {
        app->last_activity = now;
    }
    update_music(app);
    if (timed_run_is_over(app, now)) {
        app->quit = true;
    }
    if (!app->quit && !is_worth_drawing(app, now - app->last_activity)) {
        app->last_draw = now;
        return now + IDLE_STEP_TIME;
    }
    float interval = seconds_since(&app->last_draw, now);
    context->gpu.skips_missing_optional = can_skip_optional_shaders(app);
    draw(app, now, interval);
    frame_stats_note_picture(&app->stats, context, app->screens.game);
    // The last picture is not shown, so that --screenshot can read it.
    if (app->quit) {
        return now;
    }
    time_frame(app, now, interval);
    SDL_GL_SwapWindow(context->window.window);
    warm_up_behind(app);
    return now + shortest_frame(context);
}

bool app_finish(App *app, Error *error) {
    const Screen *game = app->screens.game;
    const char *screenshot = app->given.screenshot;
    if (app->given.json) {
        frame_stats_print(&app->stats, &app->context, game);
    }
    if (app->context.options.film) {
        return true;
    }
    if (screenshot && !shell_save_png(app->context.window.window, screenshot, error)) {
        return false;
    }
    if (game && game->failure.text[0]) {
        return FAIL(error, "%s", game->failure.text);
    }
    return true;
}

void app_close(App *app) {
    Toast *toast = &app->context.toast;
    film_close(&app->film);
    screen_stack_free(&app->screens);
    warm_up_free(&app->warm_up);
    // It is too late to show a failure in the window.
    *toast = (Toast){0};
    context_flush_storage(&app->context);
    if (toast->message.text[0]) {
        log_line("snakefold: %s", toast->message.text);
    }
    if (app->is_open) {
        context_close(&app->context);
    }
    local_servers_finish(&app->context.local_servers);
    port_forward_finish(&app->context.port_forward);
}
