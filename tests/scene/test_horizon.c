// Skipping districts never loses anything that the player should see.
#include "scene/horizon.h"
#include "scene_support/rig.h"

// Returns the share of the map's cells that are drawn in full.
static double check_from(Rig *rig, Horizon *horizon, int x, int y) {
    const Map *map = &rig->space->map;
    rig_place(rig, x, y, SIDE_EAST, false);
    rig_settle(rig);
    const Scene *scene = rig->scene;
    horizon_update(horizon, scene, 16.0f / 9);
    mat4s to_clip = scene_view_projection(scene, 16.0f / 9);
    int drawn = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        vec2s point = cell_centre(map, cell);
        vec3s position = frame_position(shape_frame(scene->shape, point));
        vec4s clip = glms_mat4_mulv(to_clip, v4(position, 1));
        bool in_picture = fabsf(clip.x) < clip.w && fabsf(clip.y) < clip.w;
        bool near = !horizon->is_large ||
                    distance3(position, scene->cut_centre) < scene->camera.now.distance;
        assert_true(!in_picture || horizon->districts[horizon_district_at(horizon, point)].in_view);
        assert_true(!in_picture || !near || horizon_holds_point(horizon, point, true));
        drawn += horizon_holds_point(horizon, point, true);
    }
    return (double)drawn / map_cell_count(map);
}

TEST(what_is_in_the_picture_is_drawn_and_most_of_a_large_map_is_not) {
    Random random = {8};
    for (int i = 0; i < 2 * TOPOLOGY_COUNT; i++) {
        int side = i % 2 ? 200 : 44;
        Rig rig;
        rig_init(&rig, open_space((Topology)(i / 2), side, side, ""));
        Horizon horizon;
        horizon_init(&horizon, &rig.space->map);
        for (int place = 0; place < 3; place++) {
            int x = 2 + random_below(&random, side - 4);
            double share = check_from(&rig, &horizon, x, 2 + random_below(&random, side - 4));
            assert_true(!horizon.is_large || share < 0.5);
        }
        horizon_free(&horizon);
        rig_free(&rig);
    }
}

RUN_TESTS(cmocka_unit_test(what_is_in_the_picture_is_drawn_and_most_of_a_large_map_is_not))
