// Four-way steering under the steady camera, judged by where the head goes on the screen.
#include "play/steering.h"
#include "scene_support/scene_fixture.h"

static const float FRAME_SECONDS = 1.0f / 32;

static void run_steps(SceneFixture *fixture, int steps) {
    for (int frame = 0; frame < 2 * TICKS_PER_STEP * steps; frame++) {
        scene_fixture_advance(fixture, FRAME_SECONDS);
    }
}

static Prediction predict(const SceneFixture *fixture) {
    Prediction prediction = {0};
    prediction_update(&prediction, &fixture->match.world, 0, fixture->match.world.tick);
    return prediction;
}

static void assert_moves_on_screen(SceneFixture *fixture, Action way) {
    scene_fixture_settle(fixture);
    vec3s from = frame_position(scene_fixture_pose(fixture)->head.frame);
    scene_fixture_advance(fixture, FRAME_SECONDS);
    vec3s move = sub3(
        scene_fixture_on_screen(fixture, frame_position(scene_fixture_pose(fixture)->head.frame)),
        scene_fixture_on_screen(fixture, from));
    vec2s seen = glms_vec2_normalize(v2(move.x * 16 / 9, -move.y));
    // Cells are not square everywhere on a surface.
    assert_at_most(0.7, glms_vec2_dot(seen, side_vector((int)way)));
}

static void press_and_go(SceneFixture *fixture, Action way, int steps) {
    Prediction prediction = predict(fixture);
    fixture->turn = steering_turn_towards(&prediction, scene_fixture_pose(fixture), (int)way);
    run_steps(fixture, steps);
    assert_moves_on_screen(fixture, way);
}

TEST(each_key_goes_its_way_on_the_screen_on_both_sides_of_every_surface) {
    static const Action ROUTE[] = {ACTION_RIGHT, ACTION_DOWN, ACTION_LEFT,  ACTION_UP,
                                   ACTION_LEFT,  ACTION_DOWN, ACTION_RIGHT, ACTION_UP};
    for (int choice = 0; choice < TOPOLOGY_COUNT * SIDE_COUNT * 2; choice++) {
        Topology topology = choice / 8;
        bool mirrored = choice % 2;
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(topology, 52, 40, ""));
        fixture.steady = true;
        scene_fixture_place(&fixture, 26, 20, choice / 2 % SIDE_COUNT, mirrored);
        run_steps(&fixture, 1);
        for (int i = 0; i < COUNT_OF(ROUTE); i++) {
            press_and_go(&fixture, ROUTE[i], 3);
        }
        scene_fixture_free(&fixture);
    }
}

TEST(the_keys_still_match_the_screen_after_a_seam_that_mirrors) {
    for (Topology topology = TOPOLOGY_KLEIN; topology <= TOPOLOGY_PROJECTIVE; topology++) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(topology, 52, 40, ""));
        fixture.steady = true;
        scene_fixture_place(&fixture, 44, 24, SIDE_NORTH, false);
        run_steps(&fixture, 1);
        press_and_go(&fixture, ACTION_RIGHT, 20);
        assert_true(scene_fixture_pose(&fixture)->head_segment.mirrored);
        press_and_go(&fixture, ACTION_UP, 4);
        press_and_go(&fixture, ACTION_LEFT, 4);
        press_and_go(&fixture, ACTION_DOWN, 8);
        scene_fixture_free(&fixture);
    }
}

TEST(a_quick_second_key_counts_from_the_first_and_backwards_is_ignored) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(TOPOLOGY_KLEIN, 52, 40, ""));
        fixture.steady = true;
        scene_fixture_place(&fixture, 26, 20, SIDE_NORTH, mirrored);
        run_steps(&fixture, 2);
        assert_moves_on_screen(&fixture, ACTION_UP);
        Prediction prediction = predict(&fixture);
        const SnakePose *pose = scene_fixture_pose(&fixture);
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_UP), TURN_NONE);
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_DOWN), TURN_NONE);
        assert_true(prediction_turn(&prediction, TURN_RIGHT));
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_DOWN), TURN_RIGHT);
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_UP), TURN_LEFT);
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_LEFT), TURN_NONE);
        scene_fixture_free(&fixture);
    }
}

TEST(the_snake_comes_round_to_the_pointer_and_then_keeps_straight) {
    for (int choice = 0; choice < 2 * SIDE_COUNT; choice++) {
        SceneFixture fixture;
        PointerSteering pointer = {0};
        scene_fixture_init(&fixture, open_space(TOPOLOGY_KLEIN, 52, 40, ""));
        fixture.steady = true;
        scene_fixture_place(&fixture, 26, 20, SIDE_NORTH, choice % 2);
        run_steps(&fixture, 1);
        vec2s offset = add2(scale2(side_vector(choice / 2), 0.3f), v2(0.05f, 0.05f));
        for (int step = 0; step < 5; step++) {
            Prediction prediction = predict(&fixture);
            fixture.turn = steering_turn_to_pointer(&pointer, &prediction,
                                                    scene_fixture_pose(&fixture), true, offset);
            assert_true(step < 2 || fixture.turn == TURN_NONE);
            run_steps(&fixture, 1);
        }
        assert_moves_on_screen(&fixture, (Action)(choice / 2));
        scene_fixture_free(&fixture);
    }
}

RUN_TESTS(cmocka_unit_test(the_snake_comes_round_to_the_pointer_and_then_keeps_straight),
          cmocka_unit_test(each_key_goes_its_way_on_the_screen_on_both_sides_of_every_surface),
          cmocka_unit_test(the_keys_still_match_the_screen_after_a_seam_that_mirrors),
          cmocka_unit_test(a_quick_second_key_counts_from_the_first_and_backwards_is_ignored))
