#include "menu/backdrop.h"

#include "mapfile/map_load.h"

enum { FOLD_EVERY_TICKS = 7 * TICKS_PER_SECOND, HEAD_START_TICKS = 20 * TICKS_PER_SECOND };

void backdrop_free(Backdrop *backdrop) {
    match_view_free(&backdrop->match_view);
    if (backdrop->space) {
        referee_free(&backdrop->referee);
    }
    frame_free(&backdrop->frame);
    bot_ai_free(&backdrop->ai);
    space_destroy(backdrop->space);
    *backdrop = (Backdrop){.match_view = backdrop->match_view,
                           .has_short_head_start = backdrop->has_short_head_start,
                           .generation = backdrop->generation};
}

static void play_tick(Backdrop *backdrop) {
    const World *world = &backdrop->referee.match.world;
    bool may_turn = tick_is_ordinary_step(world->tick + 1);
    for (int id = 0; id < BACKDROP_SNAKES; id++) {
        if (may_turn && world->snakes[id].alive) {
            Forecast forecast;
            forecast_start(&forecast, world, id);
            Decision decision =
                bot_ai_decide(&backdrop->ai, &forecast, SKILL_NORMAL, &backdrop->plans[id]);
            referee_steer(&backdrop->referee, id, (Decision){decision.turn});
        }
    }
    referee_tick(&backdrop->referee, &backdrop->frame);
}

// Each fold goes on to the next of the surfaces that the map has triggers for.
static void fold(Backdrop *backdrop) {
    const World *world = &backdrop->referee.match.world;
    for (int step = 1; step < TOPOLOGY_COUNT; step++) {
        Topology next = (Topology)((world->fold.to + step) % TOPOLOGY_COUNT);
        if (map_can_become(&backdrop->space->map, next)) {
            referee_try(&backdrop->referee, &(Event){EVENT_FOLD, 0, .fold = next});
            return;
        }
    }
}

static void start_bots(Backdrop *backdrop, bool land) {
    if (land) {
        match_set_mode(&backdrop->referee.match, MODE_TERRITORY, (MatchOptions){0});
    }
    for (int seat = 0; seat < BACKDROP_SNAKES; seat++) {
        referee_join(&backdrop->referee, &(Profile){.colour = seat}, (Tally){0});
    }
    int ticks = backdrop->has_short_head_start ? TICKS_PER_SECOND : HEAD_START_TICKS;
    for (int tick = 0; tick < ticks; tick++) {
        play_tick(backdrop);
    }
}

void backdrop_show(Backdrop *backdrop, const char *map, bool land) {
    if (strcmp(backdrop->wanted.text, map) == 0 && backdrop->wants_land == land) {
        return;
    }
    backdrop_free(backdrop);
    backdrop->wanted = path_of("%s", map);
    backdrop->wants_land = land;
    Map loaded;
    if (!map_load(map, &loaded, NULL, &backdrop->fault)) {
        return;
    }
    backdrop->fault = (Error){0};
    backdrop->space = space_create(&loaded);
    bool arena = backdrop->space->map.kind == MAP_ARENA && referee_can_use(backdrop->space);
    referee_init(&backdrop->referee, backdrop->space, BACKDROP_SNAKES, MOST_PHASE_TICKS,
                 (uint64_t)clock_now());
    if (arena) {
        start_bots(backdrop, land);
    }
    backdrop->time = (double)backdrop->referee.match.world.tick;
    backdrop->generation++;
    match_view_show(&backdrop->match_view, &backdrop->referee.match, backdrop->generation,
                    backdrop->generation);
}

void backdrop_advance(Backdrop *backdrop, float seconds) {
    const World *world = &backdrop->referee.match.world;
    backdrop->time += (double)seconds * TICKS_PER_SECOND;
    while ((double)world->tick + 1 <= backdrop->time) {
        if (world->tick >= world->fold.started + FOLD_EVERY_TICKS) {
            fold(backdrop);
        }
        play_tick(backdrop);
        scene_note_tick(backdrop->match_view.scene);
    }
}

void backdrop_draw(Backdrop *backdrop, const Target *target, float seconds) {
    bool moves = backdrop->space && backdrop->referee.match.players[0].present &&
                 !backdrop->match_view.context->preferences.reduced_motion;
    if (moves) {
        backdrop_advance(backdrop, seconds);
    }
    bool inside = backdrop->space && backdrop->space->map.view != VIEW_SURFACE;
    Scene *scene = backdrop->match_view.scene;
    if (scene) {
        scene->folding.shows_band = !inside && map_is_a_band(scene_map(scene));
    }
    match_view_draw_world(&backdrop->match_view,
                          &(SceneMoment){.followed = inside ? 0 : SNAKE_NONE,
                                         .player_time = backdrop->time,
                                         .confirmed_time = backdrop->time,
                                         .seconds = seconds,
                                         .pace = moves ? 1 : 0,
                                         .aside = true},
                          target);
}
