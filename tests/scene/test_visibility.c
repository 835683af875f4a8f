// Which floor the surface view counts as in sight, for the labels that hang over it.
#include "scene/visibility.h"
#include "scene_support/scene_fixture.h"

enum { WIDTH = 64, HEIGHT = 24, REACH = 20 };

static float strength_from(Topology topology, int x, int y, Side heading, vec2s point) {
    SceneFixture fixture;
    scene_fixture_init(&fixture, open_space(topology, WIDTH, HEIGHT, ""));
    scene_fixture_place(&fixture, x, y, heading, false);
    scene_fixture_settle(&fixture);
    float strength = visibility_of(fixture.scene, point, 0, REACH).strength;
    scene_fixture_free(&fixture);
    return strength;
}

TEST(a_plane_is_in_sight_as_far_as_the_reach) {
    assert_near(strength_from(TOPOLOGY_PLANE, 10, 12, SIDE_EAST, v2(27.5f, 12.5f)), 1, 0.01);
    assert_near(strength_from(TOPOLOGY_PLANE, 10, 12, SIDE_EAST, v2(32.5f, 12.5f)), 0, 0);
}

TEST(the_far_side_of_a_torus_is_hidden_from_all_round_its_tube) {
    for (int y = 0; y < HEIGHT; y += 3) {
        vec2s opposite = v2(30.5f, (float)((y + HEIGHT / 2) % HEIGHT) + 0.5f);
        assert_near(strength_from(TOPOLOGY_TORUS, 30, y, SIDE_EAST, opposite), 0, 0);
        assert_near(strength_from(TOPOLOGY_TORUS, 30, y, SIDE_EAST, v2(34.5f, (float)y + 0.5f)), 1,
                    0.01);
    }
}

TEST(floor_just_over_a_seam_that_mirrors_is_in_sight) {
    static const Topology TOPOLOGIES[] = {TOPOLOGY_KLEIN, TOPOLOGY_PROJECTIVE};
    for (int i = 0; i < COUNT_OF(TOPOLOGIES); i++) {
        vec2s beyond = v2(1.5f, HEIGHT - 10.5f);
        assert_near(strength_from(TOPOLOGIES[i], WIDTH - 2, 10, SIDE_EAST, beyond), 1, 0.01);
    }
}

TEST(a_klein_bottle_covers_some_far_floor_that_faces_the_camera_and_no_near_floor) {
    int covered = 0;
    for (int y = 0; y < 40; y += 2) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(TOPOLOGY_KLEIN, 80, 40, ""));
        scene_fixture_place(&fixture, 8 + y, y, SIDE_EAST, false);
        scene_fixture_settle(&fixture);
        const Scene *scene = fixture.scene;
        for (int i = 0; i < scene->surroundings.count; i++) {
            const Bearing *bearing = &scene->surroundings.bearings[i];
            vec2s point = cell_centre(scene_map(scene), bearing->cell);
            if (visibility_of(scene, point, 0, REACH + 3).strength > 0.4f &&
                visibility_is_covered(scene, point)) {
                assert_at_most(6, bearing->steps);
                covered++;
            }
        }
        scene_fixture_free(&fixture);
    }
    assert_at_most(1, covered);
}

RUN_TESTS(
    cmocka_unit_test(a_klein_bottle_covers_some_far_floor_that_faces_the_camera_and_no_near_floor),
    cmocka_unit_test(a_plane_is_in_sight_as_far_as_the_reach),
    cmocka_unit_test(the_far_side_of_a_torus_is_hidden_from_all_round_its_tube),
    cmocka_unit_test(floor_just_over_a_seam_that_mirrors_is_in_sight))
