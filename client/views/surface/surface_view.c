#include "surface/surface_view.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { FLOOR_LEAST_QUADS = 48, FLOOR_MOST_QUADS = 256, FAR_FLOOR_QUADS = 4 };

static MeshVertex floor_vertex(vec2s share, const void *context) {
    (void)context;
    return (MeshVertex){.position = v3(share.x, share.y, 0)};
}

// For one of the districts that share these cells. The total is even, so that the two halves of an
// edge that the sphere glues together match.
static int floor_quads(int cells, int districts, const Quality *quality) {
    int per_cell = max_int(quality->floor_quads_per_cell, FLOOR_LEAST_QUADS / cells);
    int quads =
        (min_int(cells * per_cell, max_int(cells, FLOOR_MOST_QUADS)) + districts - 1) / districts;
    return quads + quads * districts % 2;
}

static bool is_fixed_piece(Tile tile) {
    return tile == TILE_DOOR || tile_is_target(tile);
}

void surface_view_init(SurfaceView *view, const SceneResources *resources, const Scene *scene) {
    const Map *map = scene_map(scene);
    view->walk_texture = gpu_make_texture(resources->gpu, UNIT_WALK, map->width, map->height, 1,
                                          scene->walk.distances);
    view->walk_version = scene->walk.version;
    const Culling *culling = &resources->culling;
    view->floor =
        mesh_grid(resources->gpu, floor_quads(map->width, culling->columns, &resources->quality),
                  floor_quads(map->height, culling->rows, &resources->quality), floor_vertex, NULL);
    view->far_floor =
        mesh_grid(resources->gpu, FAR_FLOOR_QUADS, FAR_FLOOR_QUADS, floor_vertex, NULL);
    int capacity = 0;
    for (Cell cell = 0; map->kind == MAP_QUEST && cell < map_cell_count(map); cell++) {
        if (is_fixed_piece(map->tiles[cell])) {
            view->fixed_pieces = alloc_reserve(view->fixed_pieces, &capacity,
                                               view->fixed_piece_count + 1, sizeof cell);
            view->fixed_pieces[view->fixed_piece_count++] = cell;
        }
    }
}

void surface_view_free(SurfaceView *view) {
    glDeleteTextures(1, &view->walk_texture);
    mesh_free(&view->floor);
    mesh_free(&view->far_floor);
    glDeleteBuffers(1, &view->piece_buffer);
    free(view->fixed_pieces);
    free(view->pieces.items);
}

static void update_walk_texture(SurfaceView *view, Gpu *gpu, const WalkMap *walk, const Map *map) {
    int missed = walk->version - view->walk_version;
    view->walk_version = walk->version;
    gpu_bind_texture(UNIT_WALK, view->walk_texture);
    for (int row = 0; missed > 0 && row < map->height; row++) {
        int first = row;
        while (row < map->height && (missed > 1 || walk->changed_rows[row])) {
            row++;
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, map->width, row - first, GL_RED,
                        GL_UNSIGNED_BYTE, walk->distances + map_cell(map, 0, min_int(first, row)));
        gpu->uploaded_bytes += (int64_t)map->width * (row - first);
    }
}

static void draw_snakes_and_landmarks(SceneResources *resources, const Scene *scene) {
    Gpu *gpu = resources->gpu;
    int seats = scene->match->world.snake_capacity;
    tubes_begin(&resources->tubes, gpu);
    for (int id = 0; id < seats; id++) {
        const SnakePose *pose = &scene->poses[id];
        if (culling_holds_snake(&resources->culling, scene, id, true)) {
            tubes_choose(&resources->tubes, gpu, scene, id);
            tubes_draw_stretch(&resources->tubes, scene, id, (int)pose->tail_at,
                               (int)pose->head_at + 1);
        }
    }
    gpu_use(gpu, PROGRAM_MODEL);
    for (int id = 0; id < seats; id++) {
        if (snake_pose_is_visible(&scene->poses[id]) &&
            culling_holds_point(&resources->culling, scene->poses[id].head.point, true)) {
            models_draw_head(&resources->models, gpu, scene, id);
        }
    }
    for (int i = 0; i < resources->models.landmark_count; i++) {
        Cell cell = resources->models.landmarks[i];
        if (culling_holds_point(&resources->culling, cell_centre(scene_map(scene), cell), true)) {
            models_draw_landmark(&resources->models, gpu, scene, cell);
        }
    }
}

static void draw_pieces(SurfaceView *view, const SceneResources *resources, const Scene *scene) {
    const Board *board = &scene->match->quest.board;
    view->pieces.count = 0;
    for (int i = 0; i < view->fixed_piece_count; i++) {
        block_list_add_pieces(&view->pieces, scene, view->fixed_pieces[i], 0.75f);
    }
    for (const Crate *crate = board->crates; crate < board->crates + board->crate_count; crate++) {
        if (!is_fixed_piece(scene_map(scene)->tiles[crate->cell])) {
            block_list_add_pieces(&view->pieces, scene, crate->cell, 0.75f);
        }
    }
    gpu_fill_buffer(resources->gpu, GL_ARRAY_BUFFER, &view->piece_buffer, view->pieces.items,
                    view->pieces.count * sizeof(Block));
    blocks_begin(resources->gpu, false);
    blocks_draw_range(&resources->blocks, view->piece_buffer, (BlockRange){0, view->pieces.count});
}

static void draw_floor(const SurfaceView *view, const SceneResources *resources,
                       const Scene *scene) {
    Shape shape = scene->shape;
    // The inside of a sphere or a torus is half of the work, and shows only through gaps.
    if (!resources->quality.fine_filtering && shape.blend >= 1 &&
        (shape.to == TOPOLOGY_SPHERE || shape.to == TOPOLOGY_TORUS)) {
        glCullFace(shape.to_hand > 0 ? GL_BACK : GL_FRONT);
    } else {
        glDisable(GL_CULL_FACE);
    }
    gpu_use(resources->gpu,
            resources->quality.fine_filtering ? PROGRAM_FLOOR : PROGRAM_PLAIN_FLOOR);
    const Culling *culling = &resources->culling;
    for (int i = 0; i < culling->order_count; i++) {
        div_t place = div(culling->order[i].index, culling->columns);
        gpu_set_vec4(resources->gpu, "u_district",
                     (vec4s){{(float)place.rem, (float)place.quot, culling->district_size.x,
                              culling->district_size.y}});
        mesh_draw(
            culling->districts[culling->order[i].index].near ? &view->floor : &view->far_floor, 1);
    }
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
}

static void draw_clear_things(const SceneResources *resources, const Scene *scene) {
    Gpu *gpu = resources->gpu;
    gpu_use(gpu, PROGRAM_SPARKS);
    for (const Burst *burst = scene->bursts; burst < scene->bursts + MOST_BURSTS; burst++) {
        if (burst->age < 1) {
            scene_resources_draw_burst(resources, burst);
        }
    }
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_CULL_FACE);
    gpu_use(gpu, PROGRAM_MODEL);
    for (int id = 0; id < scene->match->world.snake_capacity; id++) {
        if (scene->poses[id].ghost_strength > 0 &&
            culling_holds_point(&resources->culling, scene->poses[id].ghost.point, true)) {
            models_draw_ghost(&resources->models, gpu, &scene->poses[id]);
        }
    }
    blocks_draw_clear(&resources->blocks, gpu);
}

void surface_view_draw(SurfaceView *view, SceneResources *resources, const Scene *scene,
                       const Target *picture) {
    Gpu *gpu = resources->gpu;
    gpu->placing = ON_SURFACE;
    update_walk_texture(view, gpu, &scene->walk, scene_map(scene));
    target_begin(picture, v3(0, 0, 0));
    glFrontFace(signbit(scene->folding.flip) ? GL_CW : GL_CCW);
    draw_snakes_and_landmarks(resources, scene);
    food_begin(gpu);
    food_draw_range(&resources->food, resources->food.instances, 0, resources->food.count);
    blocks_draw_solid(&resources->blocks, gpu, scene->shape, &resources->culling);
    if (match_is_quest(scene->match)) {
        draw_pieces(view, resources, scene);
    }
    draw_floor(view, resources, scene);
    glDepthMask(GL_FALSE);
    scene_resources_draw_sky(resources);
    draw_clear_things(resources, scene);
}
