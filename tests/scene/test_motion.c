// Snakes and the camera move smoothly, and left is always left.
#include "scene_support/scene_fixture.h"

enum { WIDTH = 52, HEIGHT = 40 };
static const float FRAME = 1.0f / 120;

// The largest change in one frame, and the largest change of that change.
typedef struct {
    float turn;
    float jerk;
    float eye_jerk;
    float flip;
} Roughness;

static Roughness watch(SceneFixture *fixture, float seconds) {
    Roughness worst = {0};
    CameraGoal before[2] = {0};
    for (int frame = 0; (float)frame * FRAME < seconds; frame++) {
        float flip = fixture->scene->folding.flip;
        scene_fixture_advance(fixture, FRAME);
        CameraGoal now = fixture->scene->camera.now;
        now.anchor = scale3(camera_eye(&fixture->scene->camera), 1 / now.distance);
        if (frame >= 2) {
            worst.turn = fmaxf(worst.turn, fmaxf(distance3(now.up, before[0].up),
                                                 distance3(now.forward, before[0].forward)));
            worst.jerk =
                fmaxf(worst.jerk, distance3(add3(now.up, before[1].up), scale3(before[0].up, 2)));
            worst.jerk = fmaxf(worst.jerk, distance3(add3(now.forward, before[1].forward),
                                                     scale3(before[0].forward, 2)));
            worst.eye_jerk = fmaxf(worst.eye_jerk, distance3(add3(now.anchor, before[1].anchor),
                                                             scale3(before[0].anchor, 2)));
            worst.flip = fmaxf(worst.flip, fabsf(fixture->scene->folding.flip - flip));
        }
        before[1] = before[0];
        before[0] = now;
    }
    return worst;
}

// A cut would be a change of 1 or so. These are radians, or shares of the camera's distance.
static void assert_smooth(Roughness worst, float most_jerk) {
    assert_at_most(worst.turn, 0.12);
    assert_at_most(worst.jerk, most_jerk);
    assert_at_most(worst.eye_jerk, 2 * most_jerk);
    assert_at_most(worst.flip, 0.1);
}

static void assert_left_is_left_and_camera_is_outside(SceneFixture *fixture) {
    scene_fixture_settle(fixture);
    const SnakePose *pose = scene_fixture_pose(fixture);
    Shape shape = fixture->scene->folding.shape;
    vec2s left = side_vector((int)turned_heading(pose->head_segment, TURN_LEFT));
    vec3s head = frame_position(pose->head.frame);
    vec3s beside = frame_position(
        shape_frame(shape, glms_vec2_add(pose->head.point, glms_vec2_scale(left, 0.3f))));
    assert_at_most(scene_fixture_on_screen(fixture, beside).x,
                   scene_fixture_on_screen(fixture, head).x - 1e-4f);
    if (shape.surface == TOPOLOGY_SPHERE || shape.surface == TOPOLOGY_TORUS) {
        // The far side of the world is below the floor.
        vec2s opposite = v2(pose->head.point.x, fmodf(pose->head.point.y + HEIGHT / 2.0f, HEIGHT));
        assert_at_most(frame_position(shape_frame(shape, opposite)).y, 0);
    }
}

TEST(the_camera_glides_over_every_seam) {
    for (int choice = 0; choice < (TOPOLOGY_COUNT - 1) * SIDE_COUNT; choice++) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(1 + choice / SIDE_COUNT, WIDTH, HEIGHT, ""));
        scene_fixture_place(&fixture, 9, 7, choice % SIDE_COUNT, false);
        scene_fixture_settle(&fixture);
        watch(&fixture, 0.3f);
        assert_smooth(watch(&fixture, 7), 0.008f);
        assert_left_is_left_and_camera_is_outside(&fixture);
        scene_fixture_free(&fixture);
    }
}

TEST(the_camera_glides_through_every_fold_in_either_hand) {
    for (int choice = 0; choice < 2 * TOPOLOGY_COUNT * TOPOLOGY_COUNT; choice++) {
        Topology from = choice % TOPOLOGY_COUNT;
        Topology to = choice / TOPOLOGY_COUNT % TOPOLOGY_COUNT;
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(from, WIDTH, HEIGHT, ""));
        // It reaches the seam while the fold is under way.
        scene_fixture_place(&fixture, WIDTH - 8, 13, SIDE_EAST,
                            choice >= TOPOLOGY_COUNT * TOPOLOGY_COUNT);
        scene_fixture_settle(&fixture);
        fixture.match.world.fold = (Fold){.from = from, .to = to, .started = 0};
        assert_smooth(watch(&fixture, 1.52f), 0.03f);
        assert_true(fixture.scene->folding.shape.curl == 1);
        assert_smooth(watch(&fixture, 0.5f), 0.03f);
        assert_left_is_left_and_camera_is_outside(&fixture);
        scene_fixture_free(&fixture);
    }
}

TEST(the_camera_glides_through_a_mirror_portal_on_every_surface) {
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        SceneFixture fixture;
        scene_fixture_init(&fixture,
                           open_space(topology, WIDTH, HEIGHT, "portal = 14,12 E 35,30 S mirror"));
        scene_fixture_place(&fixture, 8, 12, SIDE_EAST, false);
        scene_fixture_settle(&fixture);
        assert_smooth(watch(&fixture, 2), 0.03f);
        assert_true(scene_fixture_pose(&fixture)->head_segment.mirrored);
        assert_left_is_left_and_camera_is_outside(&fixture);
        scene_fixture_free(&fixture);
    }
}

// How far the head is from where a camera at rest has it, at worst, on the screen.
static float worst_straying(SceneFixture *fixture, vec3s usual, int frames) {
    float worst = 0;
    for (int frame = 0; frame < frames; frame++) {
        scene_fixture_advance(fixture, 1.0f / 60);
        vec3s head = scene_fixture_on_screen(
            fixture, frame_position(scene_fixture_pose(fixture)->head.frame));
        worst = fmaxf(worst, hypotf(head.x - usual.x, head.y - usual.y));
    }
    return worst;
}

static vec3s begin_before_a_portal(SceneFixture *fixture, bool reduced_motion) {
    scene_fixture_init(fixture,
                       open_space(TOPOLOGY_TORUS, WIDTH, HEIGHT, "portal = 14,12 E 35,30 S"));
    fixture->reduced_motion = reduced_motion;
    scene_fixture_place(fixture, 8, 12, SIDE_EAST, false);
    scene_fixture_settle(fixture);
    return scene_fixture_on_screen(fixture,
                                   frame_position(scene_fixture_pose(fixture)->head.frame));
}

TEST(with_reduced_motion_a_portal_cuts) {
    for (int reduced_motion = 0; reduced_motion < 2; reduced_motion++) {
        SceneFixture fixture;
        vec3s usual = begin_before_a_portal(&fixture, reduced_motion);
        assert_int_equal(worst_straying(&fixture, usual, 120) < 0.25f, reduced_motion);
        scene_fixture_free(&fixture);
    }
}

TEST(with_reduced_motion_a_fold_cuts_as_the_links_change) {
    SceneFixture fixture;
    begin_before_a_portal(&fixture, true);
    fixture.match.world.fold = (Fold){.from = TOPOLOGY_TORUS, .to = TOPOLOGY_SPHERE, .started = 0};
    for (int frame = 1; frame <= 20; frame++) {
        scene_fixture_advance(&fixture, 0.11f);
        assert_near(fixture.scene->shape.curl, 1, 0);
        assert_int_equal(fixture.scene->shape.surface,
                         frame < 14 ? TOPOLOGY_TORUS : TOPOLOGY_SPHERE);
    }
    scene_fixture_free(&fixture);
}

TEST(the_camera_is_in_place_on_the_first_frame_of_a_new_life) {
    SceneFixture fixture;
    vec3s usual = begin_before_a_portal(&fixture, false);
    scene_fixture_place(&fixture, 30, 25, SIDE_WEST, false);
    assert_true(worst_straying(&fixture, usual, 20) < 0.25f);
    scene_fixture_free(&fixture);
}

TEST(a_snake_moves_evenly_at_any_frame_rate) {
    static const float RATES[] = {13, 30, 60, 144, 500};
    for (int i = 0; i < COUNT_OF(RATES); i++) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(TOPOLOGY_TORUS, WIDTH, HEIGHT, ""));
        scene_fixture_place(&fixture, 8, 12, SIDE_EAST, false);
        for (int frame = 0; frame < 3 * (int)RATES[i]; frame++) {
            double before = scene_fixture_pose(&fixture)->head_at;
            scene_fixture_advance(&fixture, 1 / RATES[i]);
            if (frame > (int)RATES[i]) {
                assert_near((float)(scene_fixture_pose(&fixture)->head_at - before) * RATES[i], 8,
                            0.01f);
            }
        }
        scene_fixture_free(&fixture);
    }
}

TEST(a_key_shows_on_the_next_frame_without_a_jump) {
    for (int delay = 0; delay < 15; delay++) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(TOPOLOGY_PLANE, WIDTH, HEIGHT, ""));
        scene_fixture_place(&fixture, 8, 12, SIDE_EAST, false);
        watch(&fixture, 1 + (float)delay * FRAME);
        fixture.turn = TURN_LEFT;
        for (int frame = 0; frame < 40; frame++) {
            mat4s before = scene_fixture_pose(&fixture)->head.frame;
            scene_fixture_advance(&fixture, FRAME);
            mat4s after = scene_fixture_pose(&fixture)->head.frame;
            assert_at_most(distance3(frame_position(before), frame_position(after)),
                           1.8f * 8 * FRAME);
            assert_at_most(frame_forward(after).z, -1e-3);
        }
        scene_fixture_free(&fixture);
    }
}

RUN_TESTS(cmocka_unit_test(the_camera_glides_over_every_seam),
          cmocka_unit_test(the_camera_glides_through_every_fold_in_either_hand),
          cmocka_unit_test(the_camera_glides_through_a_mirror_portal_on_every_surface),
          cmocka_unit_test(with_reduced_motion_a_portal_cuts),
          cmocka_unit_test(with_reduced_motion_a_fold_cuts_as_the_links_change),
          cmocka_unit_test(the_camera_is_in_place_on_the_first_frame_of_a_new_life),
          cmocka_unit_test(a_snake_moves_evenly_at_any_frame_rate),
          cmocka_unit_test(a_key_shows_on_the_next_frame_without_a_jump))
