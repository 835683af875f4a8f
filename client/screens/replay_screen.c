#include "screens/replay_screen.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "screens/match_view.h"
#include "system/log.h"
#include "system/translate.h"

enum { SKIP_SECONDS = 5, SLOWEST = -3, FASTEST = 3, SECONDS_OF_KEYS = 15 };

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
    // A click in this box seeks.
    Box bar;
} ReplayScreen;

static int frames_per_second(const ReplayScreen *replay) {
    return match_ticks_per_second(&replay->playback.replica.match);
}

static void seek(ReplayScreen *replay, int position) {
    playback_seek(&replay->playback, position);
    match_view_recover_paint(&replay->match_view, &replay->playback);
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

static bool handle_click(ReplayScreen *replay, const SDL_Event *click) {
    const Context *context = replay->match_view.context;
    if (!match_view_is_click_in(&replay->match_view, click, replay->bar)) {
        return match_view_handle_click(&replay->match_view, click);
    }
    float x = (float)click->button.x * context->canvas.width / window_size(&context->window).x;
    seek(replay, (int)((x - replay->bar.x) / replay->bar.width * (float)replay->playback.length));
    return true;
}

static bool handle_event(Screen *self, const SDL_Event *event, Nanos now) {
    (void)now;
    ReplayScreen *replay = (ReplayScreen *)self;
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        return handle_click(replay, event);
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

static Caption standing_caption(const ReplayScreen *replay) {
    static const char *const ENDINGS[] = {[REPLAY_WHOLE] = N_("The end"),
                                          [REPLAY_CUT_SHORT] = N_("The file is cut short here"),
                                          [REPLAY_DIFFERS] =
                                              N_("The file is damaged from here on")};
    const Playback *playback = &replay->playback;
    const Controls *controls = &replay->match_view.context->controls;
    if (playback->position == playback->length) {
        return caption_of(CAPTION_NOTICE, "%s", translated(ENDINGS[playback->ending]));
    }
    if (replay->paused) {
        return caption_of(CAPTION_HINT, _("Paused at tick %lld     ▼ a fold     ● a death"),
                          (long long)playback->replica.match.world.tick);
    }
    const Scene *scene = replay->match_view.scene;
    if (controls->touch.is_in_use || !scene || scene->clock > SECONDS_OF_KEYS) {
        return (Caption){0};
    }
    return caption_of(CAPTION_HINT,
                      controls->on_pad
                          // Translators: These are keys and what they do. Keep the runs of spaces.
                          ? _("A  pause     ↑ ↓  speed     X B  seek     ← →  snake")
                          : _("Space  pause     ↑ ↓  speed     , .  seek     ← →  snake"));
}

// Folds go above the line, and the watched snake's deaths below it.
static void draw_highlights(const ReplayScreen *replay, Canvas *canvas, Box line) {
    const Playback *playback = &replay->playback;
    for (int i = 0; i < playback->highlight_count; i++) {
        const Highlight *mark = &playback->highlights[i];
        float x = line.x + line.width * (float)mark->position / (float)playback->length;
        if (mark->seat == SNAKE_NONE) {
            canvas_triangle(canvas, v2(x, line.y - 1), v2(0, 1), 7, 8, GOLD);
        } else if (mark->seat == replay->watched) {
            canvas_disc(canvas, v2(x, line.y + line.height + 5), 3, ALARM);
        }
    }
}

static void draw_bar(ReplayScreen *replay) {
    Canvas *canvas = &replay->match_view.context->canvas;
    const Playback *playback = &replay->playback;
    Box card = hud_begin_part(&replay->match_view.hud, canvas, PLACE_REPLAY_BAR);
    int now = playback->position / frames_per_second(replay);
    int all = playback->length / frames_per_second(replay);
    TextStyle style = {.size = 13, .colour = INK};
    canvas_card(canvas, card);
    Box space = box_inset(card, 10, 0);
    canvas_label(canvas, cut_left(&space, 76, 6), style, "%d:%02d / %d:%02d", now / 60, now % 60,
                 all / 60, all % 60);
    style.align = ALIGN_RIGHT;
    canvas_label(canvas, cut_right(&space, 36, 4), style, "%g×", ldexp(1, replay->speed_power));
    replay->bar = space;
    Box line = box_centred(space, space.width, 5);
    canvas_box(canvas, line, 2, CREASE);
    draw_highlights(replay, canvas, line);
    float share = (float)playback->position / (float)max_int(playback->length, 1);
    canvas_box(canvas, cut_left(&line, share * line.width, 0), 2, INK);
}

static TouchLayout touch_layout_of(const ReplayScreen *replay) {
    return (TouchLayout){
        .directions = {SDL_SCANCODE_UP, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT},
        .arrows = 2,
        .large = {{replay->paused ? C_("replay", "Play") : C_("replay", "Pause"),
                   SDL_SCANCODE_SPACE}},
        .small = {{_("Menu"), SDL_SCANCODE_ESCAPE},
                  {_("View"), controls_key(&replay->match_view.context->controls, ACTION_VIEW)},
                  {_("Slower"), SDL_SCANCODE_DOWN},
                  {_("Faster"), SDL_SCANCODE_UP}}};
}

// A film has nobody to work the controls.
static void draw_match(ReplayScreen *replay, SceneMoment *moment, const Target *target) {
    const Context *context = replay->match_view.context;
    TouchLayout touch = touch_layout_of(replay);
    KeyLabel picture_key = controls_label(&context->controls, ACTION_PICTURE);
    HudOptions options = {.own = SNAKE_NONE};
    if (!context->options.film) {
        options.standing = standing_caption(replay);
        options.touch = context->controls.touch.is_in_use ? &touch : NULL;
        options.picture_key = picture_key.text;
        options.has_replay_bar = true;
    }
    if (match_view_draw(&replay->match_view, moment, &options, target)) {
        if (options.has_replay_bar) {
            draw_bar(replay);
        }
        match_view_finish(&replay->match_view);
    }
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
    draw_match(replay, &moment, target);
    if (replay->match_view.context->is_warming_up) {
        return;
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
    const Scene *scene = replay->match_view.scene;
    if (!scene) {
        return;
    }
    bool alive = scene->followed != SNAKE_NONE && scene->poses[scene->followed].alive;
    int rival = scene->threat.seat;
    json_object_update_new(
        result, json_pack("{sb ss?}", "alive", alive, "nearest_rival",
                          rival == SNAKE_NONE ? NULL : scene->match->players[rival].profile.name));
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
    replay->match_view.skips_rules = true;
    *playback = (Playback){0};
    match_view_recover_paint(&replay->match_view, &replay->playback);
    return &replay->screen;
}
