#include "scene_support/scene_fixture.h"

void scene_fixture_init(SceneFixture *fixture, Space *space) {
    *fixture = (SceneFixture){.space = space};
    match_init(&fixture->match, space, 1);
    match_apply_event(&fixture->match, &(Event){EVENT_ROUND_START, 0, .ticks = 100000});
    match_apply_event(&fixture->match, &(Event){EVENT_JOIN, 0, .join = {{"Tester"}}});
    fixture->scene = scene_create(&fixture->match);
}

void scene_fixture_free(SceneFixture *fixture) {
    scene_destroy(fixture->scene);
    match_free(&fixture->match);
    space_destroy(fixture->space);
}

void scene_fixture_place(SceneFixture *fixture, int x, int y, Side heading, bool mirrored) {
    const Map *map = &fixture->space->map;
    world_remove_snake(&fixture->match.world, 0);
    Segment coil = {.cell = map_cell(map, x, y),
                    .entered_by = (uint8_t)side_opposite(heading),
                    .left_by = (uint8_t)heading,
                    .mirrored = mirrored};
    world_place_snake(&fixture->match.world, 0, coil, 0, map->start_length - 1);
    scene_note_snapshot(fixture->scene);
}

static void update_scene(SceneFixture *fixture, float seconds) {
    assert_true(fixture->match.world.snakes[0].alive);
    Forecast now;
    forecast_start(&now, &fixture->match.world, 0);
    Forecast next = now;
    while (next.steps == 0 && !next.stopped) {
        forecast_tick(&next, fixture->turn);
    }
    SceneMoment moment = {
        .followed = 0,
        .predicted = &now,
        .predicted_next = &next,
        .player_time = fixture->time,
        .confirmed_time = fixture->time,
        .seconds = seconds,
        .pace = 1,
        .view = fixture->view,
        .lens = fixture->lens,
        .steady = fixture->steady,
        .reduced_motion = fixture->reduced_motion,
    };
    scene_update(fixture->scene, &moment);
}

void scene_fixture_advance(SceneFixture *fixture, float seconds) {
    World *world = &fixture->match.world;
    fixture->time += (double)seconds * TICKS_PER_SECOND;
    while ((double)world->tick + 1 <= fixture->time) {
        world->snakes[0].turn = fixture->turn;
        match_play_tick(&fixture->match);
        scene_note_tick(fixture->scene);
        if (world->step_count > 0) {
            fixture->turn = TURN_NONE;
        }
    }
    update_scene(fixture, seconds);
}

void scene_fixture_settle(SceneFixture *fixture) {
    update_scene(fixture, 1);
    update_scene(fixture, 1);
}

Placement random_placement(Random *random) {
    vec2s focus = v2((float)random_below(random, 201) / 100 - 1, 0);
    focus.y = (float)random_below(random, 201) / 100 - 1;
    return (Placement){.transform = glms_mat4_identity(),
                       .focus = focus,
                       .strength = (float)random_below(random, 9) / 10};
}

Shape random_shape(Random *random, Topology surface, Topology links, float curl) {
    Shape shape = shape_at_rest(surface, 16, 12);
    shape.placement = random_placement(random);
    shape.curl = curl;
    // No corner of a cell is then equally far from two images of the origin.
    shape.origin = add2(scale2(shape.placement.focus, 0.9f), v2(0.0031f, 0.0017f));
    shape.flat_east = v2(1, 0);
    shape.flat_south = v2(0, 1);
    shape.links = (int)links;
    shape.held_cells = 5;
    return shape;
}

vec3s scene_fixture_on_screen(const SceneFixture *fixture, vec3s position) {
    vec4s clip =
        glms_mat4_mulv(scene_view_projection(fixture->scene, 16.0f / 9), glms_vec4(position, 1));
    return scale3(glms_vec3(clip), 1 / clip.w);
}
