// The rock's mesh, its worker, and the camera's spring.
#include "cave/cave.h"
#include "cave/cave_view.h"
#include "scene_support/scene_fixture.h"

#include <sched.h>

static Rock rock_of(const char *expression) {
    Rock rock = {0};
    assert_true(field_compile(expression, &rock.field, &(Error){0}));
    return rock;
}

typedef struct {
    vec3s ends[2];
} Edge;

static int compare_edges(const void *first, const void *second) {
    const Edge *a = first;
    const Edge *b = second;
    for (int i = 0; i < 6; i++) {
        float difference = a->ends[i / 3].raw[i % 3] - b->ends[i / 3].raw[i % 3];
        if (difference != 0) {
            return difference > 0 ? 1 : -1;
        }
    }
    return 0;
}

// Closed and consistently wound: the edges, taken backwards, are the same edges.
static void assert_closed(const RockMesh *mesh) {
    size_t count = (size_t)mesh->index_count;
    Edge *forward = alloc_zeroed(count, sizeof(Edge));
    Edge *backward = alloc_zeroed(count, sizeof(Edge));
    for (size_t i = 0; i < count; i++) {
        vec3s from = mesh->vertices[mesh->indices[i]].position;
        vec3s to = mesh->vertices[mesh->indices[i - i % 3 + (i + 1) % 3]].position;
        forward[i] = (Edge){{from, to}};
        backward[i] = (Edge){{to, from}};
    }
    qsort(forward, count, sizeof(Edge), compare_edges);
    qsort(backward, count, sizeof(Edge), compare_edges);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(compare_edges(&forward[i], &backward[i]), 0);
    }
    free(forward);
    free(backward);
}

// The volume is negative if the triangles face inward.
static float volume_of(const RockMesh *mesh) {
    float volume = 0;
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count;
         index += 3) {
        volume += dot3(mesh->vertices[index[0]].position,
                       glms_vec3_cross(mesh->vertices[index[1]].position,
                                       mesh->vertices[index[2]].position)) /
                  6;
    }
    return volume;
}

static RockMesh mesh_in_two_halves(const Rock *rock) {
    RockMesh mesh = {0};
    marching_cubes(rock, (int[]){-8, -8, -8}, (int[]){8, 16, 16}, &mesh);
    marching_cubes(rock, (int[]){0, -8, -8}, (int[]){8, 16, 16}, &mesh);
    return mesh;
}

TEST(a_ball_is_closed_faces_outward_and_has_its_volume) {
    Rock rock = rock_of("6.2 - sqrt(x^2 + y^2 + z^2)");
    RockMesh mesh = mesh_in_two_halves(&rock);
    assert_closed(&mesh);
    assert_near(volume_of(&mesh), 4.0 / 3 * M_PI * pow(6.2, 3), 25);
    for (int i = 0; i < mesh.vertex_count; i++) {
        assert_at_most(0.99, dot3(mesh.vertices[i].normal, unit3(mesh.vertices[i].position)));
    }
    rock_mesh_free(&mesh);
}

TEST(noise_that_meets_every_ambiguous_cube_is_closed_too) {
    Rock rock = rock_of("min(sin(1000*sin(7.1*x + 13.7*y*y + 3.3*z*x + z) + 1), 7.5 - max(abs(x), "
                        "max(abs(y), abs(z))))");
    RockMesh mesh = mesh_in_two_halves(&rock);
    assert_closed(&mesh);
    assert_near(volume_of(&mesh), 0.5 * 15 * 15 * 15, 350);
    rock_mesh_free(&mesh);
}

TEST(the_cavern_has_no_seam) {
    Space *space = stock_space("cavern");
    Rock rock = rock_of(space->map.field);
    float width = (float)space->map.width;
    float height = (float)space->map.height;
    for (int i = 0; i < 500; i++) {
        float along = 0.14f * (float)i;
        float up = (float)(i % CAVE_HEIGHT);
        assert_near(rock_depth(&rock, v3(0, up, along)), rock_depth(&rock, v3(width, up, along)),
                    1e-5);
        assert_near(rock_depth(&rock, v3(along, up, 0)), rock_depth(&rock, v3(along, up, height)),
                    1e-5);
    }
    space_destroy(space);
}

static const CaveMesh *wait_for_mesh(Cave *cave, const Scene *scene) {
    const CaveMesh *built = cave_update(cave, scene, 10);
    while (!built) {
        sched_yield();
        built = cave_update(cave, scene, 10);
    }
    return built;
}

TEST(rock_is_built_round_the_player_and_again_once_they_have_moved) {
    SceneFixture fixture;
    scene_fixture_init(&fixture, open_space(TOPOLOGY_TORUS, 128, 16, "field = z - 4.5"));
    scene_fixture_place(&fixture, 4, 4, SIDE_EAST, false);
    scene_fixture_settle(&fixture);
    InsideMap inside_map;
    inside_map_init(&inside_map, fixture.space);
    Cave *cave = cave_create(&inside_map);
    assert_null(cave_update(cave, fixture.scene, 10));
    const Chunk *chunks = wait_for_mesh(cave, fixture.scene)->chunks;
    assert_true(chunks[0].index_count > 0 && chunks[15].index_count > 0 && !chunks[7].built);
    scene_fixture_advance(&fixture, 7);
    chunks = wait_for_mesh(cave, fixture.scene)->chunks;
    assert_true(chunks[7].index_count > 0 && !chunks[0].built);
    cave_destroy(cave);
    inside_map_free(&inside_map);
    scene_fixture_free(&fixture);
}

TEST(the_spring_pushes_the_camera_out_of_the_rock_and_lets_it_back) {
    const Mount mount = {.pitch = 0.7f, .distance = 14};
    const MapPose viewer = map_pose_facing(v2(0, 0), v2(0, -1), false);
    Rock low_roof = rock_of("z - 7");
    Rock high_roof = rock_of("z - 30");
    Spring spring = {0};
    Mount pushed = mount;
    for (int frame = 0; frame < 240; frame++) {
        Mount next =
            spring_apply(&spring, frame < 120 ? &low_roof : &high_roof, &viewer, mount, 1.0f / 30);
        assert_at_most(distance3(mount_flat_eye(&next), mount_flat_eye(&pushed)), 0.8);
        pushed = next;
        if (frame == 119) {
            assert_at_most(mount_flat_eye(&pushed).y, 6.5);
        }
    }
    assert_at_most(distance3(mount_flat_eye(&mount), mount_flat_eye(&pushed)), 0.1);
}

RUN_TESTS(cmocka_unit_test(a_ball_is_closed_faces_outward_and_has_its_volume),
          cmocka_unit_test(noise_that_meets_every_ambiguous_cube_is_closed_too),
          cmocka_unit_test(the_cavern_has_no_seam),
          cmocka_unit_test(rock_is_built_round_the_player_and_again_once_they_have_moved),
          cmocka_unit_test(the_spring_pushes_the_camera_out_of_the_rock_and_lets_it_back))
