// Space from inside: panes against rays, and curved space against its formulas.
#include "panes/inside_frame.h"
#include "retro/retro_view.h"
#include "scene_support/scene_fixture.h"

static float random_share(Random *random) {
    return (float)(1 + random_below(random, 9998)) / 10000;
}

// How many sectors have the point, and where on the map the last of them puts it.
static int count_sectors_at(const Unfolding *unfolding, float angle, float distance, vec2s *point) {
    int count = 0;
    for (int i = 0; i < unfolding->sector_count; i++) {
        const Sector *sector = &unfolding->sectors[i];
        const MapPose *map_pose = &unfolding->panes[sector->pane].map_pose;
        vec2s here = add2(map_pose->origin, scale2(map_pose_direction(map_pose, angle), distance));
        if (sector_touches(unfolding, sector, here, 0)) {
            *point = here;
            count++;
        }
    }
    return count;
}

static int compare_with_ray(const Unfolding *unfolding, const Space *space, const Sightlines *from,
                            float angle) {
    Ray ray = ray_start(&space->map, from->cell, from->map_pose.origin,
                        map_pose_direction(&from->map_pose, angle));
    int compared = 0;
    do {
        float distance = (ray.near + ray.far) / 2;
        vec2s point = {0};
        // A ray that only grazes a cell may round to either side of a corner.
        if (ray.far - ray.near < 0.02f) {
            break;
        }
        assert_int_equal(count_sectors_at(unfolding, angle, distance, &point), 1);
        assert_at_most(length2(sub2(point, ray_point(&ray, distance))), 1e-3);
        compared++;
    } while (ray.far < from->sight - 2 && ray_step(&ray, space, from->topology));
    return compared;
}

TEST(each_place_in_sight_is_in_one_sector_and_a_ray_finds_the_same_cell) {
    Random random = {4};
    Unfolding *unfolding = alloc_zeroed(1, sizeof *unfolding);
    int compared = 0;
    for (int trial = 0; trial < 200; trial++) {
        Space *space = random_space(&random);
        if (map_is_always_a_plane(&space->map)) {
            space_destroy(space);
            continue;
        }
        InsideMap inside_map;
        inside_map_init(&inside_map, space);
        Cell cell = random_below(&random, map_cell_count(&space->map));
        vec2s origin = v2((float)map_x(&space->map, cell) + random_share(&random),
                          (float)map_y(&space->map, cell) + random_share(&random));
        Sightlines from = {.topology = trial % TOPOLOGY_COUNT,
                           .cell = cell,
                           .map_pose =
                               map_pose_facing(origin, side_vector(trial % 4), trial % 3 == 0),
                           .angles = {-GLM_PIf, GLM_PIf},
                           .sight = 13};
        unfolding_build(unfolding, &inside_map, &from);
        for (int i = 0; i < 30; i++) {
            compared +=
                compare_with_ray(unfolding, space, &from, TAU * (random_share(&random) - 0.5f));
        }
        inside_map_free(&inside_map);
        space_destroy(space);
    }
    assert_at_most(30000, compared);
    free(unfolding);
}

static float cosine_between(vec4s a, vec4s b, float curvature) {
    return curvature * dot3(glms_vec3(a), glms_vec3(b)) + a.w * b.w;
}

static vec3s random_offset(Random *random) {
    return scale3(
        v3(random_share(random) - 0.5f, random_share(random) - 0.5f, random_share(random) - 0.5f),
        24);
}

TEST(porting_keeps_distance_from_the_origin_and_a_translation_keeps_every_distance) {
    Random random = {5};
    for (int trial = 0; trial < 300; trial++) {
        float curvature = trial % 2 ? 1.0f / 220 : -1.0f / 130;
        float root = sqrtf(fabsf(curvature));
        vec3s offset = random_offset(&random);
        float angle = root * length3(offset);
        vec4s point = port(offset, curvature);
        assert_near(point.w, curvature > 0 ? cosf(angle) : coshf(angle), 1e-4);
        assert_near(root * length3(glms_vec3(point)), curvature > 0 ? sinf(angle) : sinhf(angle),
                    1e-4);

        vec4s other = port(random_offset(&random), curvature);
        mat4s move = curved_translation(port(random_offset(&random), curvature), curvature);
        float cosine = cosine_between(point, other, curvature);
        assert_near(
            cosine_between(glms_mat4_mulv(move, point), glms_mat4_mulv(move, other), curvature),
            cosine, 2e-3);
        // Light falls off with the square of this.
        float sine = root * length3(seen_from(point, other, curvature));
        assert_near(sine * sine, fabsf(1 - cosine * cosine),
                    2e-3 * (double)fmaxf(cosine * cosine, 1));
    }
}

TEST(a_lens_eases_in_and_out_and_ends_exactly_flat) {
    SceneFixture fixture;
    scene_fixture_init(&fixture, open_space(TOPOLOGY_TORUS, 20, 20, ""));
    scene_fixture_place(&fixture, 3, 3, SIDE_EAST, false);
    for (int lens = 1; lens <= LENS_COUNT; lens++) {
        fixture.lens = lens % LENS_COUNT;
        for (int frame = 0; frame < 180; frame++) {
            float before = fixture.scene->inside_camera.curvature;
            scene_fixture_advance(&fixture, 1.0f / 60);
            assert_near(fixture.scene->inside_camera.curvature, before, 7e-4);
        }
        float curvature = fixture.scene->inside_camera.curvature;
        assert_int_equal(curvature < 0, fixture.lens == LENS_HYPERBOLIC);
        assert_int_equal(curvature > 0, fixture.lens == LENS_ELLIPTIC);
    }
    scene_fixture_free(&fixture);
}

// How many rooms have this point of the viewer's own room on their border, as far along.
static int count_rooms_at(const InsideFrame *inside_frame, float along) {
    const Pane *panes = inside_frame->unfolding.panes;
    float size = (float)inside_frame->unfolding.map->room_size;
    vec4s wanted = inside_frame_locate(
        inside_frame, panes, add2(panes->map_pose.origin, v2(along * size, size / 2)), 0.7f);
    int count = 0;
    for (const Pane *pane = panes; pane < panes + inside_frame->unfolding.pane_count; pane++) {
        for (int way = 0; way < 2 * SIDE_COUNT; way++) {
            vec2s offset = glms_vec2_rotate(v2((way % 2 ? along : -along) * size, size / 2),
                                            (float)(way >> 1) * GLM_PI_2f);
            vec4s place =
                inside_frame_locate(inside_frame, pane, add2(pane->map_pose.origin, offset), 0.7f);
            if (glms_vec4_distance(wanted, place) < 5e-3f) {
                count++;
                break;
            }
        }
    }
    return count;
}

TEST(curved_rooms_meet_without_cracks_two_at_a_side_and_three_or_five_at_a_corner) {
    for (int rooms = 3; rooms <= 5; rooms += 2) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, stock_space(rooms == 3 ? "cube" : "hyperbolic"));
        memset(fixture.space->map.tiles, TILE_FLOOR, (size_t)map_cell_count(&fixture.space->map));
        fixture.view = VIEW_UNFOLDED;
        InsideMap inside_map;
        inside_map_init(&inside_map, fixture.space);
        InsideFrame *inside_frame = alloc_zeroed(1, sizeof *inside_frame);
        for (int place = 0; place < 12; place++) {
            scene_fixture_place(&fixture, place * 11 % 44, place * 7 % 44, place % SIDE_COUNT,
                                place % 3 == 0);
            scene_fixture_settle(&fixture);
            inside_frame_of_scene(inside_frame, &inside_map, fixture.scene,
                                  mount_of_scene(fixture.scene), 1);
            assert_int_equal(count_rooms_at(inside_frame, 0.5f), rooms);
            assert_int_equal(count_rooms_at(inside_frame, -0.5f), rooms);
            assert_int_equal(count_rooms_at(inside_frame, 0.035f * (float)place), 2);
        }
        free(inside_frame);
        inside_map_free(&inside_map);
        scene_fixture_free(&fixture);
    }
}

RUN_TESTS(
    cmocka_unit_test(each_place_in_sight_is_in_one_sector_and_a_ray_finds_the_same_cell),
    cmocka_unit_test(porting_keeps_distance_from_the_origin_and_a_translation_keeps_every_distance),
    cmocka_unit_test(a_lens_eases_in_and_out_and_ends_exactly_flat),
    cmocka_unit_test(curved_rooms_meet_without_cracks_two_at_a_side_and_three_or_five_at_a_corner))
