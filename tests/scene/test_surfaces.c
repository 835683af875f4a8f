// Each surface closes its seams just as the link table does.
#include "scene_support/scene_fixture.h"

static Shape at_rest(Topology topology, const Map *map) {
    return shape_at_rest(topology, (float)map->width, (float)map->height);
}

// A point on a cell's side, `share` of the way along it clockwise.
static vec2s on_side(const Map *map, Cell cell, Side side, float share) {
    vec2s along = glms_vec2_scale(side_vector((int)side_rotated(side, 1)), share - 0.5f);
    return glms_vec2_add(glms_vec2_add(cell_centre(map, cell), along),
                         glms_vec2_scale(side_vector((int)side), 0.5f));
}

TEST(both_ends_of_a_seam_are_one_point_with_one_normal_or_opposite_ones) {
    Random random = {4};
    for (int round = 0; round < 40; round++) {
        Topology topology = 1 + round % (TOPOLOGY_COUNT - 1);
        int width = 10 + 2 * random_below(&random, 20);
        Space *space = open_space(topology, width, 10 + 2 * random_below(&random, 20), "");
        const Map *map = &space->map;
        Shape shape = at_rest(topology, map);
        shape.to_placement = random_placement(&random);
        for (int place = 0; place < map_cell_count(map) * SIDE_COUNT; place++) {
            Link link = space_link(space, topology, place / SIDE_COUNT, place % SIDE_COUNT);
            float share = 0.1f + 0.008f * (float)random_below(&random, 100);
            mat4s here =
                shape_frame(shape, on_side(map, place / SIDE_COUNT, place % SIDE_COUNT, share));
            mat4s there = shape_frame(
                shape, on_side(map, link.cell, link.entry, link.mirrored ? share : 1 - share));
            assert_at_most(distance3(frame_position(here), frame_position(there)), 1e-3);
            float agreement = dot3(unit3(frame_up(here)), unit3(frame_up(there)));
            assert_at_most(0.9999f, link.mirrored ? -agreement : agreement);
        }
        space_destroy(space);
    }
}

static vec3s slope(Shape shape, vec2s point, vec2s step) {
    return scale3(sub3(frame_position(shape_frame(shape, glms_vec2_add(point, step))),
                       frame_position(shape_frame(shape, glms_vec2_sub(point, step)))),
                  0.5f / glms_vec2_norm(step));
}

TEST(the_tangents_are_the_slopes_of_the_position) {
    Random random = {6};
    for (int round = 0; round < 5000; round++) {
        Shape shape = shape_at_rest(round % TOPOLOGY_COUNT, 52, 40);
        shape.to_placement = random_placement(&random);
        vec2s point = v2(0.5f + 0.051f * (float)random_below(&random, 1000),
                         0.5f + 0.039f * (float)random_below(&random, 1000));
        mat4s frame = shape_frame(shape, point);
        assert_at_most(distance3(glms_vec3(frame.col[0]), slope(shape, point, v2(0.02f, 0))), 0.01);
        assert_at_most(distance3(glms_vec3(frame.col[2]), slope(shape, point, v2(0, 0.02f))), 0.01);
    }
}

TEST(there_is_a_normal_at_every_corner_and_all_through_every_fold) {
    Random random = {7};
    for (int choice = 0; choice < 25 * 2 * 9; choice++) {
        Shape shape = {.from = choice % 5,
                       .to = choice / 5 % 5,
                       .from_placement = random_placement(&random),
                       .to_placement = random_placement(&random),
                       .blend = (float)(choice / 50 % 9) / 8,
                       .width = 16,
                       .height = 12};
        for (int y = 0; y <= 12; y++) {
            for (int x = 0; x <= 16; x++) {
                mat4s frame = shape_frame(shape, v2((float)x, (float)y));
                assert_true(isnormal(length3(frame_up(frame))));
                assert_at_most(length3(frame_position(frame)), 20);
            }
        }
    }
}

TEST(a_typical_cell_is_about_one_unit_across) {
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        Space *space = stock_space(STOCK_ARENAS[topology]);
        const Map *map = &space->map;
        float logarithms = 0;
        for (Cell cell = 0; cell < map_cell_count(map); cell++) {
            logarithms += logf(
                length3(frame_up(shape_frame(at_rest(topology, map), cell_centre(map, cell)))));
        }
        assert_near(expf(logarithms / (float)map_cell_count(map)), 1, 0.2f);
        space_destroy(space);
    }
}

TEST(at_rest_the_old_surface_is_not_used) {
    // This would poison any sum that it was part of, even with a share of zero.
    Shape shape = shape_at_rest(TOPOLOGY_TORUS, 20, 20);
    shape.from_placement.strength = NAN;
    shape.from_placement.transform.m30 = NAN;
    assert_true(isfinite(length3(frame_position(shape_frame(shape, v2(3, 4))))));
    shape.blend = 0.99f;
    assert_true(isnan(length3(frame_position(shape_frame(shape, v2(3, 4))))));
}

RUN_TESTS(cmocka_unit_test(both_ends_of_a_seam_are_one_point_with_one_normal_or_opposite_ones),
          cmocka_unit_test(the_tangents_are_the_slopes_of_the_position),
          cmocka_unit_test(there_is_a_normal_at_every_corner_and_all_through_every_fold),
          cmocka_unit_test(a_typical_cell_is_about_one_unit_across),
          cmocka_unit_test(at_rest_the_old_surface_is_not_used))
