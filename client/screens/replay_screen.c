#include "screens/replay_screen.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "screens/match_view.h"
#include "system/log.h"
#include "ui/hud.h"
#include "ui/touch_buttons.h"

enum { SKIP_SECONDS = 5, SLOWEST = -3, FASTEST = 3 };

typedef struct {
    Screen screen;
    Playback playback;
    MatchView match_view;
    int watched;
    // Until the viewer chooses, the camera stays with whoever recorded it, whose seat can change.
    bool viewer_has_chosen;
    bool paused;
    // The speed is two to this power.
    int speed_power;
    // How far it is from the frame last played to the next.
    double fraction;
    // Where the bar was last drawn, as shares of the window.
    Box bar;
} ReplayScreen;

static int frames_per_second(const ReplayScreen *replay) {
    return match_ticks_per_second(&replay->playback.replica.match);
}

static void seek(ReplayScreen *replay, int position) {
    playback_seek(&replay->playback, position);
    replay->fraction = 0;
}

// The key that a gamepad's button stands for.
static SDL_Scancode key_of_button(int button) {
    static const int PAIRS[][2] = {{SDL_CONTROLLER_BUTTON_A, SDL_SCANCODE_SPACE},
                                   {SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_SCANCODE_UP},
                                   {SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_SCANCODE_DOWN},
                                   {SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_SCANCODE_LEFT},
                                   {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_SCANCODE_RIGHT},
                                   {SDL_CONTROLLER_BUTTON_X, SDL_SCANCODE_COMMA},
                                   {SDL_CONTROLLER_BUTTON_B, SDL_SCANCODE_PERIOD}};
    for (int i = 0; i < COUNT_OF(PAIRS); i++) {
        if (PAIRS[i][0] == button) {
            return (SDL_Scancode)PAIRS[i][1];
        }
    }
    return SDL_SCANCODE_UNKNOWN;
}

static bool handle_key(ReplayScreen *replay, SDL_Scancode code, bool repeat) {
    const Playback *playback = &replay->playback;
    switch (code) {
    case SDL_SCANCODE_SPACE:
        if (!repeat) {
            replay->paused = !replay->paused;
        }
        return true;
    case SDL_SCANCODE_UP:
    case SDL_SCANCODE_DOWN:
        replay->speed_power =
            clamp_int(replay->speed_power + (code == SDL_SCANCODE_UP ? 1 : -1), SLOWEST, FASTEST);
        return true;
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_RIGHT:
        replay->viewer_has_chosen = true;
        replay->watched = match_view_next_snake(&playback->replica.match, replay->watched,
                                                code == SDL_SCANCODE_LEFT ? -1 : 1);
        return true;
    case SDL_SCANCODE_COMMA:
    case SDL_SCANCODE_PERIOD:
        seek(replay,
             playback->position + (code == SDL_SCANCODE_COMMA ? -SKIP_SECONDS : SKIP_SECONDS) *
                                      frames_per_second(replay));
        return true;
    case SDL_SCANCODE_HOME:
    case SDL_SCANCODE_END:
        seek(replay, code == SDL_SCANCODE_HOME ? 0 : playback->length);
        return true;
    default:
        return false;
    }
}

static bool handle_click(ReplayScreen *replay, const SDL_MouseButtonEvent *click) {
    vec2s size = window_size(&replay->match_view.context->window);
    Box bar = replay->bar;
    float along = ((float)click->x / size.x - bar.x) / bar.width;
    bool hit = along >= 0 && along <= 1 && fabsf((float)click->y / size.y - bar.y) < 0.03f;
    if (hit) {
        seek(replay, (int)(along * (float)replay->playback.length));
    }
    return hit;
}

static bool handle_event(Screen *self, const SDL_Event *event, Nanos now) {
    (void)now;
    ReplayScreen *replay = (ReplayScreen *)self;
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        return handle_click(replay, &event->button);
    }
    if (event->type == SDL_KEYDOWN &&
        handle_key(replay, event->key.keysym.scancode, event->key.repeat)) {
        return true;
    }
    if (event->type == SDL_CONTROLLERBUTTONDOWN &&
        handle_key(replay, key_of_button(event->cbutton.button), false)) {
        return true;
    }
    Action action = controls_action_of(&replay->match_view.context->controls, event);
    return match_view_handle_action(&replay->match_view, action);
}

static const char *state_in_words(const ReplayScreen *replay) {
    static const char *const ENDINGS[] = {[REPLAY_WHOLE] = "The end",
                                          [REPLAY_CUT_SHORT] = "The file is cut short here",
                                          [REPLAY_DIFFERS] = "The file is damaged from here on"};
    const Playback *playback = &replay->playback;
    if (playback->position == playback->length) {
        return ENDINGS[playback->ending];
    }
    return replay->paused ? "Paused" : "Replay";
}

// Folds go above the bar, and the watched snake's deaths below it.
static void draw_highlights(const ReplayScreen *replay, Canvas *canvas, Box bar) {
    const Playback *playback = &replay->playback;
    for (const Highlight *mark = playback->highlights;
         mark < playback->highlights + playback->highlight_count; mark++) {
        float x = bar.x + 3 + (bar.width - 6) * (float)mark->position / (float)playback->length;
        if (mark->seat == SNAKE_NONE) {
            canvas_line(canvas, v2(x, bar.y - 4), v2(x, bar.y + 5), 3, GOLD);
        } else if (mark->seat == replay->watched) {
            canvas_disc(canvas, v2(x, bar.y + 8), 4, (vec4s){{1, 0.35f, 0.3f, 1}});
        }
    }
}

static void draw_controls(ReplayScreen *replay) {
    Canvas *canvas = &replay->match_view.context->canvas;
    const Playback *playback = &replay->playback;
    float height = canvas->foot > 0 ? 54 : 76;
    Box panel = {16, canvas->height - canvas->foot - 16 - height, minimap_room(canvas).x - 28,
                 height};
    Box bar = {panel.x + 16, panel.y + 36, panel.width - 32, 6};
    float share = (float)playback->position / (float)max_int(playback->length, 1);
    int now = playback->position / frames_per_second(replay);
    int all = playback->length / frames_per_second(replay);
    canvas_box(canvas, panel, 12, PANEL);
    canvas_text(canvas, v2(bar.x, panel.y + 19),
                (TextStyle){.size = 15, .colour = INK, .bold = true}, "%s · %g×",
                state_in_words(replay), ldexp(1, replay->speed_power));
    Text time = {0};
    if (bar.width > 380) {
        time = text_of("Tick %lld     ", (long long)playback->replica.match.world.tick);
    }
    text_append(&time, "%d:%02d / %d:%02d", now / 60, now % 60, all / 60, all % 60);
    canvas_text(canvas, v2(bar.x + bar.width, panel.y + 19),
                (TextStyle){.size = 15, .colour = INK, .align = ALIGN_RIGHT}, "%s", time.text);
    canvas_box(canvas, bar, 3, faded(INK, 0.25f));
    canvas_line(canvas, v2(bar.x + 3, bar.y + 3),
                v2(bar.x + 3 + share * (bar.width - 6), bar.y + 3), 6, INK);
    draw_highlights(replay, canvas, bar);
    canvas_text(canvas, v2(bar.x, panel.y + 59),
                (TextStyle){.size = 13, .colour = FAINT_INK, .most_width = bar.width},
                canvas->foot > 0 ? " "
                                 : "Space  pause     ↑ ↓  speed     , .  or click  seek     ← →  "
                                   "snake     Gold  a fold     Red  its death");
    replay->bar = (Box){bar.x / canvas->width, bar.y / canvas->height, bar.width / canvas->width};
}

static void draw_touch_buttons(const ReplayScreen *replay) {
    Context *context = replay->match_view.context;
    TouchLayout layout = {
        .directions = {SDL_SCANCODE_UP, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT},
        .arrows = 2,
        .large = {{replay->paused ? "Play" : "Pause", SDL_SCANCODE_SPACE}},
        .small = {{"Menu", SDL_SCANCODE_ESCAPE},
                  {"View", controls_key(&context->controls, ACTION_VIEW)},
                  {"Faster", SDL_SCANCODE_UP},
                  {"Slower", SDL_SCANCODE_DOWN}}};
    touch_buttons_draw(&context->canvas, &context->controls.touch, &layout,
                       window_size(&context->window));
}

static void update(Screen *self, Nanos now, float seconds) {
    (void)now;
    ReplayScreen *replay = (ReplayScreen *)self;
    Playback *playback = &replay->playback;
    self->still = replay->paused || self->covered || playback->position == playback->length;
    if (!self->still) {
        replay->fraction +=
            (double)ldexpf(seconds, replay->speed_power) * frames_per_second(replay);
    }
    match_view_follow(&replay->match_view, &playback->replica);
    while (replay->fraction >= 1 && playback_step(playback)) {
        replay->fraction--;
        match_view_note_tick(&replay->match_view);
    }
    replay->fraction = fmin(replay->fraction, 1);
    if (!replay->viewer_has_chosen && playback->seat != SNAKE_NONE) {
        replay->watched = playback->seat;
    }
    replay->watched = match_view_next_snake(&playback->replica.match, replay->watched, 0);
}

static void draw(Screen *self, const Target *target, Nanos now, float seconds) {
    (void)now;
    ReplayScreen *replay = (ReplayScreen *)self;
    const Playback *playback = &replay->playback;
    double time = (double)playback->replica.match.world.tick + replay->fraction;
    SceneMoment moment = {.followed = replay->watched,
                          .player_time = time,
                          .confirmed_time = time,
                          .seconds = seconds,
                          .pace = self->still ? 0
                                              : ldexpf(speed_pace(playback->replica.match.speed),
                                                       replay->speed_power),
                          .aside = self->covered};
    match_view_draw(&replay->match_view, &moment, SNAKE_NONE, target);
    if (!replay->match_view.context->gpu.world_is_ready) {
        return;
    }
    if (!self->covered && !replay->match_view.context->options.film) {
        draw_controls(replay);
        if (replay->match_view.context->canvas.foot > 0) {
            draw_touch_buttons(replay);
        }
    }
    if (!self->started) {
        log_line("playing a replay of %s", playback->replica.space->map.name);
    }
    self->started = true;
}

static void report(const Screen *self, json_t *result) {
    const ReplayScreen *replay = (const ReplayScreen *)self;
    json_object_update_new(result, json_pack("{si sf sb si}", "frame", replay->playback.position,
                                             "speed", ldexp(1, replay->speed_power), "paused",
                                             replay->paused, "seat", replay->watched));
}

static void destroy(Screen *self) {
    match_view_free(&((ReplayScreen *)self)->match_view);
    playback_free(&((ReplayScreen *)self)->playback);
    free(self);
}

Screen *replay_screen_create(Context *context, Playback *playback) {
    ReplayScreen *replay = alloc_zeroed(1, sizeof *replay);
    *replay = (ReplayScreen){.screen = (Screen){.handle_event = handle_event,
                                                .update = update,
                                                .draw = draw,
                                                .report = report,
                                                .destroy = destroy},
                             .playback = *playback,
                             .match_view = match_view_of(context),
                             .watched = playback->seat};
    *playback = (Playback){0};
    return &replay->screen;
}
