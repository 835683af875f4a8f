#include "screens/match_view.h"

#include "ui/event_feed.h"
#include "ui/hud.h"
#include "ui/touch_buttons.h"

void match_view_free(MatchView *match_view) {
    renderer_destroy(match_view->renderer);
    scene_destroy(match_view->scene);
    *match_view = (MatchView){.context = match_view->context,
                              .view = match_view->view,
                              .lens = match_view->lens,
                              .has_lessons = match_view->has_lessons};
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
        event_feed_start(&match_view->feed, match_view->scene);
    } else {
        match_view->scene = scene_create(match);
        event_feed_start(&match_view->feed, match_view->scene);
        if (!match_view->has_lessons) {
            event_feed_explain_rules(&match_view->feed, match_view->scene);
        }
    }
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
    double last_death = match_view->feed.death.time;
    Topology fold_to = match_view->scene->match->world.fold.to;
    if (fold_to != match_view->feed.fold_to) {
        context_trace(match_view->context, "fold", TOPOLOGY_NAMES[fold_to]);
    }
    event_feed_note_tick(&match_view->feed, match_view->scene);
    if (match_view->feed.death.time != last_death) {
        context_trace(match_view->context, "death", match_view->feed.death.title);
    }
}

// A map that asks for a view may make no sense in another, so it comes before the usual one.
static bool map_has_view(const MatchView *match_view) {
    return scene_map(match_view->scene)->view != VIEW_SURFACE ||
           match_rules(match_view->scene->match)->shows_whole_board;
}

static View wanted_view(const MatchView *match_view) {
    int usual = match_view->context->preferences.view;
    if (match_view->view != VIEW_OF_MAP) {
        return (View)match_view->view;
    }
    return usual && !map_has_view(match_view) ? (View)(usual - 1)
                                              : scene_map(match_view->scene)->view;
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
                     const char *detail) {
    event_feed_announce(&match_view->feed, match_view->scene, INK,
                        text_of("%s: %s", what, choice).text, detail);
    context_trace(match_view->context, what, choice);
}

static void next_lens(MatchView *match_view) {
    if (scene_map(match_view->scene)->room_size) {
        announce(match_view, "Lens", "fixed", "This arena has a curvature of its own");
        return;
    }
    match_view->lens = (Lens)((match_view->lens + 1) % LENS_COUNT);
    // Only the views from inside have a lens.
    bool first_person = view_of(match_view) == VIEW_FIRST_PERSON;
    match_view->view = first_person ? VIEW_FIRST_PERSON : VIEW_UNFOLDED;
    announce(match_view, "Lens", LENS_NAMES[match_view->lens], "");
}

static void change_camera(MatchView *match_view) {
    bool steady = !match_view->context->preferences.steady_camera;
    match_view->context->preferences.steady_camera = steady;
    context_commit_preferences(match_view->context);
    announce(match_view, "Camera", steady ? "steady" : "behind the snake",
             steady ? "Steer up, down, left and right, as on the screen" : "Turn left and right");
}

bool match_view_handle_action(MatchView *match_view, Action action) {
    if (!match_view->scene) {
        return false;
    }
    if (action == ACTION_VIEW) {
        next_view(match_view);
        announce(match_view, "View", VIEW_NAMES[match_view->view], "");
    } else if (action == ACTION_LENS) {
        next_lens(match_view);
    } else if (action == ACTION_CAMERA &&
               !match_rules(match_view->scene->match)->shows_whole_board) {
        change_camera(match_view);
    }
    return action == ACTION_VIEW || action == ACTION_LENS || action == ACTION_CAMERA;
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
    moment->lens = match_view->lens;
    moment->aspect = (float)screen->width / (float)screen->height;
    float thumbs = touch_buttons_side_margin(&context->canvas);
    if (!match_view->scene->match->playing) {
        moment->margins.left = 0.38f;
    } else if (match_rules(match_view->scene->match)->shows_whole_board) {
        moment->margins = (Margins){thumbs, 0.15f, fmaxf(thumbs, 0.2f), 0.1f};
    }
    if (context->preferences.steady_camera) {
        moment->steady = true;
    }
    moment->reduced_motion = context->preferences.reduced_motion;
    moment->less_magnified = 1 - (float)context->preferences.magnification / 100;
    moment->further = (float)context->preferences.camera_distance / 100 - 1;
    scene_update(match_view->scene, moment);
}

void match_view_draw_world(MatchView *match_view, SceneMoment *moment, const Target *screen) {
    Context *context = match_view->context;
    if (!match_view->scene || !context->gpu.world_is_ready) {
        target_bind(screen);
        glClearColor(0.04f, 0.035f, 0.09f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        canvas_begin(&context->canvas, screen->width, screen->height);
        return;
    }
    match_view_update(match_view, moment, screen);
    renderer_draw(match_view->renderer, match_view->scene, screen);
    if (context->options.measures_sight && !moment->aside) {
        renderer_measure_sight(match_view->renderer, match_view->scene, screen, &context->sight);
    }
    canvas_begin(&context->canvas, screen->width, screen->height);
}

void match_view_draw(MatchView *match_view, SceneMoment *moment, int own, const Target *screen) {
    Context *context = match_view->context;
    moment->zoomed_out = !moment->aside && controls_is_held(&context->controls, ACTION_OVERVIEW);
    match_view_draw_world(match_view, moment, screen);
    Scene *scene = match_view->scene;
    if (!scene || !context->gpu.world_is_ready) {
        return;
    }
    context->situation = situation_of(scene, moment, match_view->is_starting);
    while (scene->cue_count > 0) {
        audio_output_play(&context->audio, scene->cues[--scene->cue_count]);
    }
    if (!moment->aside) {
        hud_draw(&context->canvas, scene,
                 (HudOptions){.own = own,
                              .shows_scores = controls_is_held(&context->controls, ACTION_SCORES),
                              .minimap =
                                  scene_resources_minimap(&match_view->renderer->resources, scene),
                              .inside_frame = &match_view->renderer->inside.inside_frame,
                              .is_starting = match_view->is_starting});
        event_feed_draw(&match_view->feed, &context->canvas, scene);
    }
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
