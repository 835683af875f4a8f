#include "app/stage.h"

#include "ui/hud.h"

void stage_free(Stage *stage) {
    renderer_destroy(stage->renderer);
    scene_destroy(stage->scene);
    *stage = (Stage){stage->app, stage->view, stage->lens};
}

void stage_show(Stage *stage, const Match *match, int map_generation, int generation) {
    if (!match || map_generation != stage->map_generation ||
        match->world.snake_capacity != stage->seats) {
        stage_free(stage);
    }
    if (!match || generation == stage->generation) {
        return;
    }
    if (stage->scene) {
        scene_note_snapshot(stage->scene);
    } else {
        stage->scene = scene_create(match);
    }
    news_start(&stage->news, stage->scene);
    stage->generation = generation;
    stage->map_generation = map_generation;
    stage->seats = match->world.snake_capacity;
}

void stage_follow(Stage *stage, const Replica *replica) {
    stage_show(stage, replica->has_match ? &replica->match : NULL, replica->map_generation,
               replica->generation);
}

void stage_note_tick(Stage *stage) {
    scene_note_tick(stage->scene);
    double last_death = stage->news.death.time;
    Topology fold_to = stage->scene->match->world.fold.to;
    if (fold_to != stage->news.fold_to) {
        app_trace(stage->app, "fold", TOPOLOGY_NAMES[fold_to]);
    }
    news_note_tick(&stage->news, stage->scene);
    if (stage->news.death.time != last_death) {
        app_trace(stage->app, "death", stage->news.death.title);
    }
}

static View view_of(const Stage *stage) {
    return stage->view == VIEW_OF_MAP ? scene_map(stage->scene)->view : (View)stage->view;
}

static void announce(Stage *stage, const char *what, const char *choice, const char *detail) {
    news_announce(&stage->news, stage->scene, INK, path_of("%s: %s", what, choice).text, detail);
    app_trace(stage->app, what, choice);
}

static void next_lens(Stage *stage) {
    if (scene_map(stage->scene)->room_size) {
        announce(stage, "Lens", "fixed", "This arena has a curvature of its own");
        return;
    }
    stage->lens = (Lens)((stage->lens + 1) % LENS_COUNT);
    stage->view = view_of(stage) == VIEW_FIRST_PERSON ? VIEW_FIRST_PERSON : VIEW_UNFOLDED;
    announce(stage, "Lens", LENS_NAMES[stage->lens], "");
}

static void change_camera(Stage *stage) {
    bool steady = stage->app->preferences.steady_camera ^= true;
    app_commit_preferences(stage->app);
    announce(stage, "Camera", steady ? "steady" : "behind the snake",
             steady ? "Steer up, down, left and right, as on the screen" : "Turn left and right");
}

bool stage_handle_action(Stage *stage, Action action) {
    if (!stage->scene) {
        return false;
    }
    if (action == ACTION_VIEW) {
        stage->view = (int)(view_of(stage) + 1) % VIEW_COUNT;
        announce(stage, "View", VIEW_NAMES[stage->view], "");
    } else if (action == ACTION_LENS) {
        next_lens(stage);
    } else if (action == ACTION_CAMERA && stage->scene->match->mode != MODE_QUEST) {
        change_camera(stage);
    }
    return action == ACTION_VIEW || action == ACTION_LENS || action == ACTION_CAMERA;
}

void stage_draw_world(Stage *stage, SceneMoment *moment, const Target *screen) {
    App *app = stage->app;
    if (!stage->scene) {
        target_bind(screen);
        glClearColor(0.04f, 0.035f, 0.09f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        canvas_begin(&app->canvas, screen->width, screen->height);
        return;
    }
    if (!stage->renderer || stage->quality != app_quality(app)) {
        stage->quality = app_quality(app);
        renderer_destroy(stage->renderer);
        stage->renderer = renderer_create(&app->gpu, stage->scene, quality_of(stage->quality));
    }
    moment->view = view_of(stage);
    moment->lens = stage->lens;
    moment->steady = app->preferences.steady_camera;
    moment->calm = app->preferences.reduced_motion;
    scene_update(stage->scene, moment);
    renderer_draw(stage->renderer, stage->scene, screen);
    canvas_begin(&app->canvas, screen->width, screen->height);
}

void stage_draw(Stage *stage, SceneMoment *moment, int own, const Target *screen) {
    App *app = stage->app;
    moment->zoomed_out = !moment->aside && controls_is_held(&app->controls, ACTION_OVERVIEW);
    stage_draw_world(stage, moment, screen);
    Scene *scene = stage->scene;
    if (!scene) {
        return;
    }
    while (scene->cue_count > 0) {
        speaker_play(&app->speaker, scene->cues[--scene->cue_count]);
    }
    if (!moment->aside) {
        hud_draw(&app->canvas, scene,
                 (HudOptions){own, controls_is_held(&app->controls, ACTION_SCORES),
                              stage->renderer->props.flat_maps.minimap.texture,
                              &stage->renderer->inside.vista});
        news_draw(&stage->news, &app->canvas, scene);
    }
}

static bool is_in_play(const Match *match, int seat) {
    return match->mode == MODE_ARENA ? match->players[seat].present
                                     : match->world.snakes[seat].alive;
}

int stage_next_snake(const Match *match, int seat, int direction) {
    int seats = match->world.snake_capacity;
    if (seat == SNAKE_NONE || seat >= seats || !is_in_play(match, seat)) {
        int ids[WORLD_MOST_SNAKES];
        return match_standings(match, ids) > 0 ? ids[0] : SNAKE_NONE;
    }
    do {
        seat = (seat + direction + seats) % seats;
    } while (!is_in_play(match, seat));
    return seat;
}
