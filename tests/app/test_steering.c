// Four-way steering under the steady camera, judged by where the head goes on the screen.
#include "app/steering.h"
#include "scene_support/rig.h"

static const float FRAME_SECONDS = 1.0f / 32;

static void run_steps(Rig *rig, int steps) {
    for (int frame = 0; frame < 2 * TICKS_PER_STEP * steps; frame++) {
        rig_advance(rig, FRAME_SECONDS);
    }
}

static Prediction predict(const Rig *rig) {
    Prediction prediction = {0};
    prediction_update(&prediction, &rig->match.world, 0, rig->match.world.tick);
    return prediction;
}

static void assert_moves_on_screen(Rig *rig, Action way) {
    rig_settle(rig);
    vec3s from = frame_position(rig_pose(rig)->head.frame);
    rig_advance(rig, FRAME_SECONDS);
    vec3s move = sub3(rig_on_screen(rig, frame_position(rig_pose(rig)->head.frame)),
                      rig_on_screen(rig, from));
    vec2s seen = glms_vec2_normalize(v2(move.x * 16 / 9, -move.y));
    // Cells are not square everywhere on a surface.
    assert_at_most(0.7, glms_vec2_dot(seen, side_vector((int)way)));
}

static void press_and_go(Rig *rig, Action way, int steps) {
    Prediction prediction = predict(rig);
    rig->turn = steering_turn_towards(&prediction, rig_pose(rig), (int)way);
    run_steps(rig, steps);
    assert_moves_on_screen(rig, way);
}

TEST(each_key_goes_its_way_on_the_screen_on_both_sides_of_every_surface) {
    static const Action ROUTE[] = {ACTION_RIGHT, ACTION_DOWN, ACTION_LEFT,  ACTION_UP,
                                   ACTION_LEFT,  ACTION_DOWN, ACTION_RIGHT, ACTION_UP};
    for (int choice = 0; choice < TOPOLOGY_COUNT * SIDE_COUNT * 2; choice++) {
        Topology topology = choice / 8;
        bool mirrored = choice % 2;
        Rig rig;
        rig_init(&rig, open_space(topology, 52, 40, ""));
        rig.steady = true;
        rig_place(&rig, 26, 20, choice / 2 % SIDE_COUNT, mirrored);
        run_steps(&rig, 1);
        for (int i = 0; i < COUNT_OF(ROUTE); i++) {
            press_and_go(&rig, ROUTE[i], 3);
        }
        rig_free(&rig);
    }
}

TEST(the_keys_still_match_the_screen_after_a_seam_that_mirrors) {
    for (Topology topology = TOPOLOGY_KLEIN; topology <= TOPOLOGY_PROJECTIVE; topology++) {
        Rig rig;
        rig_init(&rig, open_space(topology, 52, 40, ""));
        rig.steady = true;
        rig_place(&rig, 44, 24, SIDE_NORTH, false);
        run_steps(&rig, 1);
        press_and_go(&rig, ACTION_RIGHT, 20);
        assert_true(rig_pose(&rig)->head_segment.mirrored);
        press_and_go(&rig, ACTION_UP, 4);
        press_and_go(&rig, ACTION_LEFT, 4);
        press_and_go(&rig, ACTION_DOWN, 8);
        rig_free(&rig);
    }
}

TEST(a_quick_second_key_counts_from_the_first_and_backwards_is_ignored) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        Rig rig;
        rig_init(&rig, open_space(TOPOLOGY_KLEIN, 52, 40, ""));
        rig.steady = true;
        rig_place(&rig, 26, 20, SIDE_NORTH, mirrored);
        run_steps(&rig, 2);
        assert_moves_on_screen(&rig, ACTION_UP);
        Prediction prediction = predict(&rig);
        const SnakePose *pose = rig_pose(&rig);
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_UP), TURN_NONE);
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_DOWN), TURN_NONE);
        assert_true(prediction_turn(&prediction, TURN_RIGHT));
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_DOWN), TURN_RIGHT);
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_UP), TURN_LEFT);
        assert_int_equal(steering_turn_towards(&prediction, pose, ACTION_LEFT), TURN_NONE);
        rig_free(&rig);
    }
}

RUN_TESTS(cmocka_unit_test(each_key_goes_its_way_on_the_screen_on_both_sides_of_every_surface),
          cmocka_unit_test(the_keys_still_match_the_screen_after_a_seam_that_mirrors),
          cmocka_unit_test(a_quick_second_key_counts_from_the_first_and_backwards_is_ignored))
