#include "app/loop.h"

#include "base/numbers.h"
#include "system/json_line.h"

// Motion is not asked to cover a longer stall than this.
static const float LONGEST_FRAME_SECONDS = 0.5f;
// How long the picture goes on moving after the last input: for a game that is standing still or a
// window in the background, and for the backdrop in the foreground.
#define SETTLING_TIME (2 * SECOND)
#define ATTRACTING_TIME (45 * SECOND)
// A connection needs attention this often, even with nothing to draw.
enum { SLEEP_MS = 40, LEAST_FRAME_CAP = 10 };

typedef struct {
    Nanos start;
    int64_t uploaded_at_start;
    int frames;
} FrameStats;

// Returns whether there were any.
static bool take_events(Menu *menu) {
    Context *context = menu->context;
    bool any = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        controls_note_event(&context->controls, &event);
        any |= event.type != SDL_JOYAXISMOTION && event.type != SDL_CONTROLLERAXISMOTION;
        menu->quit |= event.type == SDL_QUIT;
        if (event_is_key(&event, SDL_SCANCODE_F11)) {
            context->preferences.fullscreen ^= true;
            context_commit_preferences(context);
        } else {
            menu_handle_event(menu, &event);
        }
    }
    return any;
}

static void update(Menu *menu, Nanos now, float seconds) {
    if (menu->screen) {
        menu->screen->covered = menu->depth > 0;
        menu->screen->update(menu->screen, now, seconds);
    }
    menu_update(menu, now);
}

static void draw(Menu *menu, Nanos now, float seconds) {
    Target target = window_target(&menu->context->window);
    if (menu->screen) {
        menu->screen->draw(menu->screen, &target, now, seconds);
    } else {
        backdrop_draw(&menu->backdrop, &target, seconds);
    }
    menu_draw(menu, now);
    bool wants_text = menu->depth > 0 ? menu->form.has_text_focus : menu->screen->wants_text;
    if (wants_text != (bool)SDL_IsTextInputActive()) {
        (wants_text ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    SDL_ShowCursor(menu->depth > 0 || !menu->play || !menu->screen->started ||
                   !menu->context->preferences.fullscreen);
}

void loop_show_title(Menu *menu) {
    menu_show_screen(menu, NULL);
    draw(menu, clock_now(), 0);
    SDL_GL_SwapWindow(menu->context->window.window);
}

static bool is_worth_drawing(const Menu *menu, Nanos quiet_for) {
    Uint32 flags = SDL_GetWindowFlags(menu->context->window.window);
    if (flags & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) {
        return false;
    }
    if (menu->screen) {
        return !menu->screen->still || quiet_for < SETTLING_TIME;
    }
    bool attracts = flags & (SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS) &&
                    !menu->context->preferences.reduced_motion;
    return quiet_for < (attracts ? ATTRACTING_TIME : SETTLING_TIME);
}

// With vsync this is a little short, so that it never competes with the display.
static Nanos shortest_frame(const Context *context) {
    int cap = context->preferences.frame_cap;
    return context->options.uncapped ? 0
                                     : SECOND / (cap ? max_int(cap, LEAST_FRAME_CAP)
                                                     : window_refresh_rate(&context->window) +
                                                           2 * context->preferences.vsync);
}

static void print_report(const Menu *menu, const FrameStats *stats) {
    double seconds = (double)(clock_now() - stats->start) / SECOND;
    double uploaded = (double)(menu->context->gpu.uploaded_bytes - stats->uploaded_at_start);
    json_t *result = json_pack("{sf sf}", "fps", stats->frames / seconds, "upload_bytes_per_frame",
                               stats->frames > 0 ? uploaded / stats->frames : 0);
    if (menu->screen) {
        menu->screen->report(menu->screen, result);
    }
    json_line_print(result);
}

static float seconds_since(Nanos *last, Nanos now) {
    float seconds = fminf((float)(now - *last) / SECOND, LONGEST_FRAME_SECONDS);
    *last = now;
    return seconds;
}

bool loop_run(Menu *menu, const Arguments *given, Error *error) {
    Context *context = menu->context;
    bool timed = given->seconds != ARGUMENT_UNSET;
    FrameStats stats = {0};
    Nanos last_update = clock_now();
    Nanos last_draw = last_update;
    for (Nanos last_stir = last_update; !menu->quit;) {
        bool stirred = take_events(menu);
        Nanos now = clock_now();
        update(menu, now, seconds_since(&last_update, now));
        const Screen *screen = menu->screen;
        last_stir = stirred || menu->busy || (screen && !screen->still) ? now : last_stir;
        // A person stays to read of a failure, and a script does not.
        menu->quit |= timed && ((screen && screen->failure.text[0]) ||
                                (stats.start && now - stats.start >= given->seconds * SECOND));
        if (!menu->quit && !is_worth_drawing(menu, now - last_stir)) {
            last_draw = now;
            SDL_Delay(SLEEP_MS);
            continue;
        }
        bool started = !screen || screen->started;
        draw(menu, now, seconds_since(&last_draw, now));
        stats = stats.start || !started
                    ? stats
                    : (FrameStats){clock_now(), context->gpu.uploaded_bytes, -1};
        stats.frames++;
        if (!menu->quit) {
            SDL_GL_SwapWindow(context->window.window);
            clock_sleep_roughly_until(now + shortest_frame(context));
        }
    }
    if (given->json) {
        print_report(menu, &stats);
    }
    if (given->screenshot && !window_save_png(&context->window, given->screenshot, error)) {
        return false;
    }
    return !menu->screen || !menu->screen->failure.text[0] ||
           FAIL(error, "%s", menu->screen->failure.text);
}
