// Skipping districts never loses anything that the player should see.
#include "scene/culling.h"
#include "scene_support/scene_fixture.h"

// Returns the share of the map's cells that are drawn in full.
static double check_from(SceneFixture *fixture, Culling *culling, int x, int y) {
    const Map *map = &fixture->space->map;
    scene_fixture_place(fixture, x, y, SIDE_EAST, false);
    scene_fixture_settle(fixture);
    const Scene *scene = fixture->scene;
    culling_update(culling, scene, 16.0f / 9);
    mat4s to_clip = scene_view_projection(scene, 16.0f / 9);
    int drawn = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        vec2s point = cell_centre(map, cell);
        mat4s frame = shape_frame(scene->shape, point);
        vec3s position = frame_position(frame);
        float facing = dot3(frame_up(frame), sub3(camera_eye(&scene->camera), position));
        bool round_the_back =
            shape_has_inside(scene->shape) && shape_outside(scene->shape) * facing < 0;
        vec4s clip = glms_mat4_mulv(to_clip, v4(position, 1));
        bool in_picture = fabsf(clip.x) < clip.w && fabsf(clip.y) < clip.w && !round_the_back;
        bool near = !culling->is_large || length3(position) < scene->camera.now.distance;
        assert_true(!in_picture || culling->districts[culling_district_at(culling, point)].in_view);
        assert_true(!in_picture || !near || culling_holds_point(culling, point, true));
        if (culling_holds_point(culling, point, true)) {
            drawn++;
        }
    }
    return (double)drawn / map_cell_count(map);
}

TEST(what_is_in_the_picture_is_drawn_and_most_of_a_large_map_is_not) {
    Random random = {8};
    for (int i = 0; i < 2 * TOPOLOGY_COUNT; i++) {
        int side = i % 2 ? 200 : 44;
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space((Topology)(i / 2), side, side, ""));
        Culling culling;
        culling_init(&culling, &fixture.space->map);
        for (int place = 0; place < 3; place++) {
            int x = 2 + random_below(&random, side - 4);
            double share = check_from(&fixture, &culling, x, 2 + random_below(&random, side - 4));
            assert_true(!culling.is_large || share < 0.5);
            assert_true(i / 2 != TOPOLOGY_SPHERE || share < 1);
        }
        culling_free(&culling);
        scene_fixture_free(&fixture);
    }
}

RUN_TESTS(cmocka_unit_test(what_is_in_the_picture_is_drawn_and_most_of_a_large_map_is_not))
