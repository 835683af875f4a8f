#include "scene_support/rig.h"

void rig_init(Rig *rig, Space *space) {
    *rig = (Rig){.space = space};
    match_init(&rig->match, space, 1);
    match_apply_event(&rig->match, &(Event){EVENT_ROUND_START, 0, .ticks = 100000});
    match_apply_event(&rig->match, &(Event){EVENT_JOIN, 0, .join = {{"Tester"}}});
    rig->scene = scene_create(&rig->match);
}

void rig_free(Rig *rig) {
    scene_destroy(rig->scene);
    match_free(&rig->match);
    space_destroy(rig->space);
}

void rig_place(Rig *rig, int x, int y, Side heading, bool mirrored) {
    const Map *map = &rig->space->map;
    world_remove_snake(&rig->match.world, 0);
    Segment coil = {map_cell(map, x, y), (uint8_t)side_opposite(heading), (uint8_t)heading,
                    mirrored};
    world_place_snake(&rig->match.world, 0, coil, 0, map->start_length - 1);
    scene_note_snapshot(rig->scene);
}

static void update_scene(Rig *rig, float seconds) {
    assert_true(rig->match.world.snakes[0].alive);
    Forecast now;
    forecast_start(&now, &rig->match.world, 0);
    Forecast next = now;
    while (next.steps == 0 && !next.stopped) {
        forecast_tick(&next, rig->turn);
    }
    scene_update(rig->scene, &(SceneMoment){0, &now, &next, rig->time, rig->time, false, seconds, 1,
                                            rig->view, rig->lens, .steady = rig->steady});
}

void rig_advance(Rig *rig, float seconds) {
    World *world = &rig->match.world;
    rig->time += (double)seconds * TICKS_PER_SECOND;
    while ((double)world->tick + 1 <= rig->time) {
        world->snakes[0].turn = rig->turn;
        match_play_tick(&rig->match);
        scene_note_tick(rig->scene);
        rig->turn = world->step_count ? TURN_NONE : rig->turn;
    }
    update_scene(rig, seconds);
}

void rig_settle(Rig *rig) {
    update_scene(rig, 1);
    update_scene(rig, 1);
}

vec3s rig_on_screen(const Rig *rig, vec3s position) {
    vec4s clip =
        glms_mat4_mulv(scene_view_projection(rig->scene, 16.0f / 9), glms_vec4(position, 1));
    return scale3(glms_vec3(clip), 1 / clip.w);
}
