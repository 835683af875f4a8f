#include "screens/match_view.h"

#include "rules/referee.h"
#include "screens/picture.h"
#include "system/translate.h"
#include "ui/flat_board.h"
#include "ui/minimap.h"

// These are in the order of VIEW_NAMES and LENS_NAMES.
static const char *const VIEW_CAPTIONS[VIEW_COUNT] = {N_("View: surface"), N_("View: unfolded"),
                                                      N_("View: first-person"), N_("View: retro")};
static const char *const LENS_CAPTIONS[LENS_COUNT] = {N_("Lens: flat"), N_("Lens: hyperbolic"),
                                                      N_("Lens: elliptic")};

void match_view_free(MatchView *match_view) {
    renderer_destroy(match_view->renderer);
    scene_destroy(match_view->scene);
    *match_view = (MatchView){.context = match_view->context,
                              .view = match_view->view,
                              .lens = match_view->lens,
                              .hud = match_view->hud,
                              .skips_rules = match_view->skips_rules,
                              .skips_wall_advice = match_view->skips_wall_advice};
}

// A map that asks for a view may make no sense in another, so it comes before the usual one.
static bool map_has_view(const MatchView *match_view) {
    return scene_map(match_view->scene)->view != VIEW_SURFACE ||
           match_rules(match_view->scene->match)->shows_whole_board;
}

static View wanted_view(const MatchView *match_view) {
    const Map *map = scene_map(match_view->scene);
    int usual = match_view->context->preferences.view;
    if (match_view->view != VIEW_OF_MAP) {
        return (View)match_view->view;
    }
    // A board that never folds has no surface to show.
    if (map->view == VIEW_SURFACE && map_is_a_flat_board(map) && map_is_always_a_plane(map)) {
        return VIEW_UNFOLDED;
    }
    return usual && !map_has_view(match_view) ? (View)(usual - 1) : map->view;
}

// A new map with the same rules needs no words.
static void explain_new_rules(MatchView *match_view, const Match *match) {
    if (!match_view->skips_rules && !event_feed_has_explained(&match_view->hud.feed, match)) {
        event_feed_explain_rules(&match_view->hud.feed, match_view->scene);
    }
}

void match_view_show(MatchView *match_view, const Match *match, int map_generation,
                     int generation) {
    if (!match || map_generation != match_view->map_generation ||
        match->world.snake_capacity != match_view->seats || match->mode != match_view->mode) {
        match_view_free(match_view);
    }
    if (!match || generation == match_view->generation) {
        return;
    }
    if (match_view->scene) {
        scene_note_snapshot(match_view->scene);
        event_feed_start(&match_view->hud.feed, match_view->scene);
    } else {
        match_view->scene = scene_create(match);
        if (match_rules(match)->goes_by_moves) {
            scene_set_view(match_view->scene, wanted_view(match_view), match_view->lens, true);
        }
        event_feed_start(&match_view->hud.feed, match_view->scene);
        explain_new_rules(match_view, match);
    }
    shares_note_snapshot(&match_view->hud.shares, match);
    match_view->generation = generation;
    match_view->map_generation = map_generation;
    match_view->seats = match->world.snake_capacity;
    match_view->mode = match->mode;
}

void match_view_follow(MatchView *match_view, const Replica *replica) {
    match_view_show(match_view, replica->has_match ? &replica->match : NULL,
                    replica->map_generation, replica->generation);
}

void match_view_note_tick(MatchView *match_view) {
    scene_note_tick(match_view->scene);
    shares_note_tick(&match_view->hud.shares, match_view->scene->match);
    Topology fold_to = match_view->scene->match->world.fold.to;
    if (fold_to != match_view->hud.feed.fold_to) {
        context_trace(match_view->context, "fold", TOPOLOGY_NAMES[fold_to]);
    }
    Text death = event_feed_note_tick(&match_view->hud.feed, match_view->scene);
    if (death.text[0]) {
        context_trace(match_view->context, "death", death.text);
    }
}

void match_view_recover_paint(MatchView *match_view, Playback *playback) {
    const Match *match = &playback->replica.match;
    int position = playback->position;
    Tick since_end = match->world.tick - (match->phase_ends - BREAK_TICKS);
    if (match->playing || !match->world.land || since_end < 0 || since_end >= position) {
        return;
    }
    playback_seek(playback, position - (int)since_end - 1);
    match_view_follow(match_view, &playback->replica);
    while (playback->position < position && playback_step(playback)) {
        match_view_follow(match_view, &playback->replica);
        match_view_note_tick(match_view);
    }
    // What was skipped is neither heard nor seen.
    match_view->scene->cue_count = 0;
    things_end_bursts(&match_view->scene->things);
}

// The retro view is painted without shaders of its own, so it always works.
static bool view_works(const MatchView *match_view, View view) {
    Placing placing = view == VIEW_SURFACE ? ON_SURFACE : FROM_INSIDE;
    return view == VIEW_RETRO || gpu_can_draw(&match_view->context->gpu, placing);
}

static View first_view_that_works(const MatchView *match_view, int from) {
    View view = (View)(from % VIEW_COUNT);
    while (!view_works(match_view, view)) {
        view = (View)((view + 1) % VIEW_COUNT);
    }
    return view;
}

static View view_of(const MatchView *match_view) {
    View wanted = wanted_view(match_view);
    return view_works(match_view, wanted) ? wanted : first_view_that_works(match_view, 0);
}

static void next_view(MatchView *match_view) {
    match_view->view = (int)first_view_that_works(match_view, (int)view_of(match_view) + 1);
    if (!map_has_view(match_view)) {
        match_view->context->preferences.view = match_view->view + 1;
        context_commit_preferences(match_view->context);
    }
}

static void announce(MatchView *match_view, const char *what, const char *choice,
                     const char *words) {
    captions_post(&match_view->hud.feed.captions, caption_of(CAPTION_ANSWER, "%s", words));
    context_trace(match_view->context, what, choice);
}

static void next_lens(MatchView *match_view) {
    if (scene_map(match_view->scene)->room_size) {
        announce(match_view, "Lens", "fixed", _("This arena has a curvature of its own"));
        return;
    }
    match_view->lens = (Lens)((match_view->lens + 1) % LENS_COUNT);
    // Only the views from inside have a lens.
    bool first_person = view_of(match_view) == VIEW_FIRST_PERSON;
    match_view->view = first_person ? VIEW_FIRST_PERSON : VIEW_UNFOLDED;
    announce(match_view, "Lens", LENS_NAMES[match_view->lens],
             translated(LENS_CAPTIONS[match_view->lens]));
}

static void change_camera(MatchView *match_view) {
    bool steady = !match_view->context->preferences.steady_camera;
    match_view->context->preferences.steady_camera = steady;
    context_commit_preferences(match_view->context);
    announce(match_view, "Camera", steady ? "steady" : "behind the snake",
             steady ? _("Steady camera: steer as on the screen")
                    : _("Camera behind you: turn left and right"));
}

// After the last of the folds on offer, the board is shown as it is again.
static void try_next_fold(Scene *scene) {
    Topology offered[TOPOLOGY_COUNT];
    int count = minimap_offered_folds(scene, offered);
    int next = 0;
    while (scene->has_tried_fold && next < count && offered[next] <= scene->tried_fold) {
        next++;
    }
    scene->has_tried_fold = next < count;
    if (scene->has_tried_fold) {
        scene->tried_fold = offered[next];
    }
}

bool match_view_handle_action(MatchView *match_view, Action action) {
    if (!match_view->scene) {
        return false;
    }

    if (action == ACTION_VIEW) {
        next_view(match_view);
        announce(match_view, "View", VIEW_NAMES[match_view->view],
                 translated(VIEW_CAPTIONS[match_view->view]));
    } else if (action == ACTION_PICTURE) {
        match_view->wants_picture = true;
    } else if (action == ACTION_LENS) {
        next_lens(match_view);
    } else if (action == ACTION_CAMERA && match_view->scene->is_flat_board) {
        try_next_fold(match_view->scene);
    } else if (action == ACTION_CAMERA &&
               !match_rules(match_view->scene->match)->shows_whole_board) {
        change_camera(match_view);
    }
    return action == ACTION_VIEW || action == ACTION_LENS || action == ACTION_CAMERA ||
           action == ACTION_PICTURE;
}

bool match_view_is_click_in(const MatchView *match_view, const SDL_Event *event, Box box) {
    const Context *context = match_view->context;
    if (event->type != SDL_MOUSEBUTTONDOWN || event->button.button != SDL_BUTTON_LEFT ||
        place_is_empty(box)) {
        return false;
    }
    vec2s at = v2((float)event->button.x, (float)event->button.y);
    return box_holds(box, scale2(at, context->canvas.width / window_size(&context->window).x));
}

bool match_view_handle_click(MatchView *match_view, const SDL_Event *event) {
    Scene *scene = match_view->scene;
    for (int topology = 0; scene && topology < TOPOLOGY_COUNT; topology++) {
        if (match_view_is_click_in(match_view, event, match_view->hud.fold_cards[topology])) {
            scene->has_tried_fold = !scene->has_tried_fold || (int)scene->tried_fold != topology;
            scene->tried_fold = (Topology)topology;
            return true;
        }
    }
    return match_view_is_click_in(match_view, event, match_view->hud.picture_button) &&
           match_view_handle_action(match_view, ACTION_PICTURE);
}

// On an upright screen, a menu is under the world and not beside it.
static Margins margins_for_menu(const Language *language, float aspect) {
    if (aspect < 1) {
        return (Margins){.bottom = 0.46f};
    }
    return language->is_right_to_left ? (Margins){.right = 0.38f} : (Margins){.left = 0.38f};
}

void match_view_update(MatchView *match_view, SceneMoment *moment, const Target *screen) {
    Context *context = match_view->context;
    if (!match_view->renderer || match_view->quality != context_quality(context) ||
        match_view->graphics_resets != context->graphics_resets) {
        match_view->graphics_resets = context->graphics_resets;
        match_view->quality = context_quality(context);
        renderer_destroy(match_view->renderer);
        match_view->renderer =
            renderer_create(&context->gpu, match_view->scene, quality_of(match_view->quality));
    }
    moment->view = view_of(match_view);
    // A flat board is all in sight already, so a look from afar shows what it is folded into.
    if (moment->zoomed_out && moment->view == VIEW_UNFOLDED &&
        map_is_a_flat_board(scene_map(match_view->scene)) && view_works(match_view, VIEW_SURFACE)) {
        moment->view = VIEW_SURFACE;
    }
    moment->lens = match_view->lens;
    moment->aspect = (float)screen->width / (float)screen->height;
    if (moment->aside) {
        moment->margins = margins_for_menu(context->canvas.language, moment->aspect);
    }
    if (context->preferences.steady_camera) {
        moment->steady = true;
    }
    moment->reduced_motion = context->preferences.reduced_motion;
    moment->less_magnified = 1 - (float)context->preferences.magnification / 100;
    moment->further = (float)context->preferences.camera_distance / 100 - 1;
    scene_update(match_view->scene, moment);
}

static void draw_scene(MatchView *match_view, const Target *screen) {
    Canvas *canvas = &match_view->context->canvas;
    if (!match_view->scene->is_flat_board) {
        renderer_draw(match_view->renderer, match_view->scene, screen);
        return;
    }
    target_bind(screen);
    canvas_begin(canvas, screen->width, screen->height);
    flat_board_draw(canvas, match_view->scene);
}

// With no HUD to make room for, the world goes in the middle and fills the picture. One picture can
// afford all the window's pixels, at any quality.
static void save_picture(MatchView *match_view, const Target *screen) {
    Scene *scene = match_view->scene;
    vec2s shift = scene->shift;
    float shrinkage = scene->shrinkage;
    Margins stage = scene->stage;
    Quality *quality = &match_view->renderer->resources.quality;
    int most_rows = quality->most_rows;
    quality->most_rows = screen->height;
    scene->shift = v2(0, 0);
    scene->shrinkage = 0;
    scene->stage = (Margins){0};
    things_end_bursts(&match_view->scene->things);
    draw_scene(match_view, screen);
    picture_save(match_view->context, screen);
    quality->most_rows = most_rows;
    scene->shift = shift;
    scene->shrinkage = shrinkage;
    scene->stage = stage;
    match_view->wants_picture = false;
}

void match_view_draw_world(MatchView *match_view, SceneMoment *moment, const Target *screen) {
    Context *context = match_view->context;
    if (!match_view->scene || context->is_warming_up) {
        target_bind(screen);
        glClearColor(WELL.x, WELL.y, WELL.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        canvas_begin(&context->canvas, screen->width, screen->height);
        return;
    }
    match_view_update(match_view, moment, screen);
    if (match_view->wants_picture) {
        save_picture(match_view, screen);
    }
    draw_scene(match_view, screen);
    if (context->options.measures_sight && !moment->aside) {
        renderer_measure_sight(match_view->renderer, match_view->scene, screen, &context->sight);
    }
    canvas_begin(&context->canvas, screen->width, screen->height);
}

static void update_hud(MatchView *match_view, SceneMoment *moment, HudOptions *options,
                       const Target *screen) {
    Context *context = match_view->context;
    Hud *hud = &match_view->hud;
    if (moment->aside) {
        hud_wait(hud, moment->seconds);
        return;
    }
    options->shows_scores = controls_is_held(&context->controls, ACTION_SCORES);
    if (context->toast.message.text[0] && !context->options.film) {
        caption_offer(&options->standing,
                      caption_of(CAPTION_TOAST, "%s", context->toast.message.text));
    }
    canvas_set_size(&context->canvas, screen->width, screen->height);
    moment->margins =
        hud_update(hud, &context->canvas, match_view->scene, options, moment->seconds);
    if (hud->caption.kind == CAPTION_TOAST) {
        toast_note_shown(&context->toast, clock_now());
    }
}

static void draw_touch_buttons(const MatchView *match_view, const TouchLayout *layout) {
    Context *context = match_view->context;
    static const Place PLACES[TOUCH_GROUP_COUNT] = {PLACE_ARROWS, PLACE_ACTIONS,
                                                    PLACE_SMALL_BUTTONS};
    for (int group = 0; group < TOUCH_GROUP_COUNT; group++) {
        Box place = hud_begin_part(&match_view->hud, &context->canvas, PLACES[group]);
        touch_buttons_draw(&context->canvas, &context->controls.touch, layout, (TouchGroup)group,
                           place, window_size(&context->window));
    }
}

// Only the time for which the advice is on the screen, in a match that moves, counts.
static void update_wall_advice(const MatchView *match_view, SceneMoment *moment) {
    Context *context = match_view->context;
    moment->points_out_walls =
        context->wall_advice_seconds > 0 && !moment->aside && !match_view->skips_wall_advice;
    if (moment->pace > 0 && callouts_drew_wall(&match_view->hud.callouts, match_view->scene)) {
        context->wall_advice_seconds -= moment->seconds;
    }
}

bool match_view_draw(MatchView *match_view, SceneMoment *moment, HudOptions *options,
                     const Target *screen) {
    Context *context = match_view->context;
    Scene *scene = match_view->scene;
    if (!scene || context->is_warming_up) {
        match_view_draw_world(match_view, moment, screen);
        return false;
    }
    moment->zoomed_out = !moment->aside && controls_is_held(&context->controls, ACTION_OVERVIEW);
    update_wall_advice(match_view, moment);
    update_hud(match_view, moment, options, screen);
    match_view_draw_world(match_view, moment, screen);
    context->situation = situation_of(scene, moment, options->is_starting);
    while (scene->cue_count > 0) {
        audio_output_play(&context->audio, scene->cues[--scene->cue_count]);
    }
    if (moment->aside) {
        return false;
    }
    if (context->options.measures_sight) {
        ahead_cover_begin(&context->ahead_cover, &context->canvas, scene);
    }
    hud_draw(&match_view->hud, &context->canvas, scene, match_view->renderer, options);
    if (options->touch) {
        draw_touch_buttons(match_view, options->touch);
    }
    return true;
}

void match_view_finish(MatchView *match_view) {
    hud_end_part(&match_view->context->canvas);
    ahead_cover_end(&match_view->context->ahead_cover, &match_view->context->canvas);
}

static bool is_in_play(const Match *match, int seat) {
    bool comes_back = !match_rules(match)->one_life && match_rules(match)->has_rounds;
    return comes_back ? match->players[seat].present : match->world.snakes[seat].alive;
}

int match_view_next_snake(const Match *match, int seat, int direction) {
    int seats = match->world.snake_capacity;
    if (seat == SNAKE_NONE || seat >= seats || !is_in_play(match, seat)) {
        int ids[WORLD_MOST_SNAKES];
        int count = match_standings(match, ids);
        for (int place = 0; place < count; place++) {
            if (!match->players[ids[place]].profile.bot && is_in_play(match, ids[place])) {
                return ids[place];
            }
        }
        return count > 0 ? ids[0] : SNAKE_NONE;
    }
    do {
        seat = (seat + direction + seats) % seats;
    } while (!is_in_play(match, seat));
    return seat;
}
