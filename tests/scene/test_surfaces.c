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
        shape.placement = random_placement(&random);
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
        shape.placement = random_placement(&random);
        vec2s point = v2(0.5f + 0.051f * (float)random_below(&random, 1000),
                         0.5f + 0.039f * (float)random_below(&random, 1000));
        mat4s frame = shape_frame(shape, point);
        assert_at_most(distance3(glms_vec3(frame.col[0]), slope(shape, point, v2(0.02f, 0))), 0.01);
        assert_at_most(distance3(glms_vec3(frame.col[2]), slope(shape, point, v2(0, 0.02f))), 0.01);
    }
}

TEST(a_band_is_straight_from_edge_to_edge_and_only_a_moebius_strip_joins_with_a_twist) {
    for (Topology topology = TOPOLOGY_TORUS; topology <= TOPOLOGY_KLEIN; topology++) {
        Shape shape = shape_at_rest(topology, 64, 36);
        shape.is_band = 1;
        for (int x = 1; x < 64; x += 5) {
            vec2s point = v2((float)x, 9);
            mat4s frame = shape_frame(shape, point);
            vec3s beyond = add3(frame_position(frame), scale3(glms_vec3(frame.col[2]), 20));
            assert_at_most(distance3(beyond, frame_position(shape_frame(shape, v2(point.x, 29)))),
                           1e-3);
            assert_at_most(distance3(glms_vec3(frame.col[0]), slope(shape, point, v2(0.02f, 0))),
                           0.01);
        }
        vec2s across_seam = v2(64, topology == TOPOLOGY_KLEIN ? 27 : 9);
        assert_at_most(distance3(frame_position(shape_frame(shape, v2(0, 9))),
                                 frame_position(shape_frame(shape, across_seam))),
                       1e-3);
    }
}

TEST(there_is_a_normal_at_every_corner_and_all_through_every_fold) {
    Random random = {7};
    for (int choice = 0; choice < 25 * 2 * 9; choice++) {
        Shape shape =
            random_shape(&random, choice % 5, choice / 5 % 5, (float)(choice / 50 % 9) / 8);
        for (int y = 0; y <= 12; y++) {
            for (int x = 0; x <= 16; x++) {
                mat4s frame = shape_frame(shape, v2((float)x, (float)y));
                assert_true(isnormal(length3(frame_up(frame))));
                assert_at_most(length3(frame_position(frame)), 30);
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

TEST(a_small_klein_bottle_lies_open_round_the_head_with_nothing_stretched) {
    for (int x = 0; x < 30; x += 7) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(TOPOLOGY_KLEIN, 30, 16, ""));
        scene_fixture_place(&fixture, x, x % 3 == 0 ? 0 : 9, SIDE_EAST, false);
        scene_fixture_settle(&fixture);
        Shape shape = fixture.scene->shape;
        for (Cell cell = 0; cell < map_cell_count(&fixture.space->map); cell++) {
            vec2s near = sub2(cell_centre(&fixture.space->map, cell), v2(0.3f, 0.3f));
            vec2s far = add2(near, v2(0.6f, 0.6f));
            if (sheet_point(shape, near).hidden < 1) {
                vec3s place = frame_position(shape_frame(shape, near));
                assert_at_most(distance3(place, frame_position(shape_frame(shape, far))), 2);
                // Nothing rises towards the camera.
                assert_at_most(place.y, 4);
            }
        }
        scene_fixture_free(&fixture);
    }
}

TEST(in_a_fold_no_floor_that_is_drawn_is_stretched) {
    for (int choice = 0; choice < 2 * TOPOLOGY_COUNT * TOPOLOGY_COUNT; choice++) {
        Topology from = choice % TOPOLOGY_COUNT;
        Topology to = choice / TOPOLOGY_COUNT % TOPOLOGY_COUNT;
        if (from == to) {
            continue;
        }
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(from, 48, 32, ""));
        // It runs beside a seam, or through the middle.
        scene_fixture_place(&fixture, 14, choice < 25 ? 2 : 15, SIDE_EAST, false);
        scene_fixture_settle(&fixture);
        fixture.match.world.fold = (Fold){.from = from, .to = to, .started = 0};
        for (int step = 0; step < 9; step++) {
            scene_fixture_advance(&fixture, 0.16f);
            Shape shape = fixture.scene->shape;
            assert_true(shape.curl < 1);
            for (Cell cell = 0; cell < map_cell_count(&fixture.space->map); cell += 3) {
                vec2s near = sub2(cell_centre(&fixture.space->map, cell), v2(0.5f, 0.5f));
                vec2s far = add2(near, v2(1, 1));
                SheetPoint at = sheet_point(shape, near);
                if (at.hidden < 0.85f && at.distance < 12) {
                    mat4s frame = shape_frame(shape, near);
                    float cell_size =
                        length3(glms_vec3(frame.col[0])) + length3(frame_forward(frame));
                    assert_at_most(
                        distance3(frame_position(frame), frame_position(shape_frame(shape, far))),
                        1 + 3 * cell_size);
                }
            }
        }
        scene_fixture_free(&fixture);
    }
}

RUN_TESTS(cmocka_unit_test(
              a_band_is_straight_from_edge_to_edge_and_only_a_moebius_strip_joins_with_a_twist),
          cmocka_unit_test(both_ends_of_a_seam_are_one_point_with_one_normal_or_opposite_ones),
          cmocka_unit_test(the_tangents_are_the_slopes_of_the_position),
          cmocka_unit_test(there_is_a_normal_at_every_corner_and_all_through_every_fold),
          cmocka_unit_test(a_typical_cell_is_about_one_unit_across),
          cmocka_unit_test(a_small_klein_bottle_lies_open_round_the_head_with_nothing_stretched),
          cmocka_unit_test(in_a_fold_no_floor_that_is_drawn_is_stretched))
