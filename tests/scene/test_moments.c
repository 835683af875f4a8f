// Faces answer what happens to a snake, and a round of territory ends on its paint.
#include "scene_support/scene_fixture.h"

enum { SIDE = 30 };

typedef struct {
    Space *space;
    Match match;
    Scene *scene;
    // The first snake makes this turn on each step.
    Turn turn;
} Pair;

// The first snake runs east along row 10. The second runs south down column 12, across its way.
static void start(Pair *pair, Mode mode) {
    *pair = (Pair){.space = open_space(TOPOLOGY_PLANE, SIDE, SIDE, "length = 12")};
    match_init(&pair->match, pair->space, 2);
    match_set_mode(&pair->match, mode, (MatchOptions){0});
    match_apply_event(&pair->match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
    add_snake(&pair->match, 0, map_cell(&pair->space->map, 4, 10), SIDE_EAST);
    add_snake(&pair->match, 1, map_cell(&pair->space->map, 12, 6), SIDE_SOUTH);
    pair->scene = scene_create(&pair->match);
}

static void play_ticks(Pair *pair, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        pair->match.world.snakes[0].turn = pair->turn;
        match_play_tick(&pair->match);
        scene_note_tick(pair->scene);
        double time = (double)pair->match.world.tick;
        scene_update(pair->scene, &(SceneMoment){.player_time = time,
                                                 .confirmed_time = time,
                                                 .seconds = 1.0f / TICKS_PER_SECOND,
                                                 .pace = 1});
    }
}

static void play(Pair *pair, int steps) {
    play_ticks(pair, steps * TICKS_PER_STEP);
}

static void finish(Pair *pair) {
    scene_destroy(pair->scene);
    match_free(&pair->match);
    space_destroy(pair->space);
}

TEST(a_mouth_opens_for_food_and_then_swallows) {
    Pair pair;
    start(&pair, MODE_ARENA);
    world_add_food(&pair.match.world, map_cell(&pair.space->map, 10, 10));
    const Face *face = &pair.scene->faces[0];
    play(&pair, 2);
    assert_near(face->mouth, 0, 0.01);
    play(&pair, 3);
    assert_at_most(0.7, face->mouth);
    assert_near(face->gulp, 0, 0);
    play(&pair, 1);
    assert_at_most(0.5, face->gulp);
    finish(&pair);
}

TEST(only_a_turn_at_the_last_moment_is_a_fright) {
    for (int steps = 6; steps <= 7; steps++) {
        Pair pair;
        start(&pair, MODE_ARENA);
        play(&pair, steps);
        pair.turn = TURN_LEFT;
        play(&pair, 1);
        assert_true(pair.match.world.snakes[0].alive);
        assert_int_equal(pair.scene->faces[0].fright > 0.5f, steps == 7);
        assert_at_most(0.5, pair.scene->faces[0].gaze);
        finish(&pair);
    }
}

TEST(a_hood_closes_for_a_bend_and_then_opens_gradually) {
    Pair pair;
    start(&pair, MODE_ARENA);
    const Face *face = &pair.scene->faces[0];
    play(&pair, 2);
    assert_near(face->neck_bend, 0, 0);
    pair.turn = TURN_LEFT;
    play(&pair, 1);
    pair.turn = TURN_NONE;
    play_ticks(&pair, 1);
    assert_near(face->neck_bend, 1, 0.01);
    for (int tick = 0; tick < 4 * TICKS_PER_STEP; tick++) {
        float before = face->neck_bend;
        play_ticks(&pair, 1);
        assert_near(face->neck_bend, before, 0.5);
    }
    assert_near(face->neck_bend, 0, 0);
    finish(&pair);
}

TEST(a_crashed_head_outlasts_its_body) {
    Pair pair;
    start(&pair, MODE_ARENA);
    play(&pair, 12);
    const SnakePose *pose = &pair.scene->poses[0];
    assert_true(pair.scene->faces[0].crashed);
    assert_false(pair.scene->faces[1].crashed);
    assert_true(snake_pose_is_visible(pose));
    assert_near(snake_pose_body_girth(pose), 0, 0);
    play(&pair, 6);
    assert_false(snake_pose_is_visible(pose));
    finish(&pair);
}

TEST(the_paint_stays_through_the_break_and_goes_with_the_next_round) {
    Pair pair;
    start(&pair, MODE_TERRITORY);
    play(&pair, 5);
    const LandTexel *texel = &pair.scene->land.texels[map_cell(&pair.space->map, 6, 10)];
    match_apply_event(&pair.match, &(Event){EVENT_ROUND_END, 0, .ticks = 1000});
    play(&pair, 40);
    assert_int_equal(pair.match.world.land->holdings[0].count, 0);
    const LandTexel *bare = &pair.scene->land.looks[0];
    assert_at_most(texel->colour[0], bare->colour[0] - 25);
    match_apply_event(&pair.match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
    play(&pair, 20);
    assert_int_equal(texel->colour[0], bare->colour[0]);
    finish(&pair);
}

RUN_TESTS(cmocka_unit_test(a_mouth_opens_for_food_and_then_swallows),
          cmocka_unit_test(only_a_turn_at_the_last_moment_is_a_fright),
          cmocka_unit_test(a_hood_closes_for_a_bend_and_then_opens_gradually),
          cmocka_unit_test(a_crashed_head_outlasts_its_body),
          cmocka_unit_test(the_paint_stays_through_the_break_and_goes_with_the_next_round))
