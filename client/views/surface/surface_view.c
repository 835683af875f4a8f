#include "surface/surface_view.h"

#include "base/numbers.h"
#include "render/sky.h"

#include <stdlib.h>

enum { FLOOR_LEAST_QUADS = 48, FLOOR_MOST_QUADS = 256, FAR_FLOOR_QUADS = 4 };

static MeshVertex floor_vertex(vec2s share, const void *context) {
    (void)context;
    return (MeshVertex){.position = v3(share.x, share.y, 0)};
}

// Returns the quads across one of the districts that share these cells. The total is even, so that
// the two halves of an edge that the sphere glues together match.
static int floor_quads(int cells, int districts, const SceneResources *resources) {
    int per_cell = max_int(resources->quality.floor_quads_per_cell, FLOOR_LEAST_QUADS / cells);
    int total = min_int(cells * per_cell, max_int(cells, FLOOR_MOST_QUADS));
    // A large map bends gently, and small triangles are slow without a GPU.
    if (resources->culling.is_large && per_cell == 1) {
        total = cells / 2;
    }
    int quads = (total + districts - 1) / districts;
    return quads + quads * districts % 2;
}

void surface_view_init(SurfaceView *view, const SceneResources *resources, const Scene *scene) {
    const Map *map = scene_map(scene);
    const Culling *culling = &resources->culling;
    view->floor = mesh_grid(resources->gpu, floor_quads(map->width, culling->columns, resources),
                            floor_quads(map->height, culling->rows, resources), floor_vertex, NULL);
    view->far_floor =
        mesh_grid(resources->gpu, FAR_FLOOR_QUADS, FAR_FLOOR_QUADS, floor_vertex, NULL);
}

void surface_view_free(SurfaceView *view) {
    mesh_free(&view->floor);
    mesh_free(&view->far_floor);
    glDeleteBuffers(1, &view->piece_buffer);
    free(view->pieces.items);
}

// A thing has one image at most. Confetti flies further than a district's margin.
static bool next_image(const void *culling, const Thing *thing, int *cursor) {
    if (*cursor > 0) {
        return false;
    }
    *cursor = 1;
    return thing->kind == THING_BURST || culling_holds_point(culling, thing->point, true);
}

static void draw_bodies(const SceneResources *resources, const Scene *scene) {
    tubes_begin(&resources->tubes, resources->gpu);
    for (int i = 0; i < scene->things.all.count; i++) {
        const Thing *thing = &scene->things.all.items[i];
        int id = thing->which;
        if (thing->kind == THING_SNAKE &&
            culling_holds_snake(&resources->culling, scene, id, true)) {
            tubes_choose(&resources->tubes, resources->gpu, scene, id);
            tubes_draw_stretch(&resources->tubes, scene, id, (int)scene->poses[id].tail_at,
                               (int)scene->poses[id].head_at + 1);
        }
    }
}

static void draw_pieces(SurfaceView *view, const SceneResources *resources, const Scene *scene) {
    view->pieces.count = 0;
    for (int i = 0; i < scene->things.all.count; i++) {
        block_list_add_thing(&view->pieces, scene_map(scene), &scene->things.all.items[i], 0.75f);
    }
    gpu_fill_buffer(resources->gpu, GL_ARRAY_BUFFER, &view->piece_buffer, view->pieces.items,
                    view->pieces.count * sizeof(Block));
    blocks_begin(resources->gpu, false);
    blocks_draw_range(&resources->blocks, view->piece_buffer,
                      (BlockRange){.count = view->pieces.count});
}

static void draw_floor(const SurfaceView *view, const SceneResources *resources,
                       const Scene *scene) {
    Shape shape = scene->shape;
    // The inside of a sphere or a torus is half of the work, and is never seen.
    if (shape_has_inside(shape) && !map_is_a_band(scene_map(scene))) {
        glCullFace(magnifier_hand(&scene->folding.to) > 0 ? GL_BACK : GL_FRONT);
    } else {
        glDisable(GL_CULL_FACE);
    }
    gpu_use(resources->gpu, PROGRAM_FLOOR);
    bool flat = shape.curl >= 1 && shape.surface == TOPOLOGY_PLANE;
    const Culling *culling = &resources->culling;
    for (int i = 0; i < culling->order_count; i++) {
        div_t place = div(culling->order[i].index, culling->columns);
        gpu_set_vec4(resources->gpu, "u_district",
                     (vec4s){{(float)place.rem, (float)place.quot, culling->district_size.x,
                              culling->district_size.y}});
        bool fine = !flat && culling->districts[culling->order[i].index].near;
        mesh_draw(fine ? &view->floor : &view->far_floor, 1);
    }
    glCullFace(GL_BACK);
}

static void draw_solids(SurfaceView *view, SceneResources *resources, const Scene *scene,
                        const Target *picture, NextImage models) {
    Gpu *gpu = resources->gpu;
    target_begin(picture, v3(0, 0, 0));
    glFrontFace(signbit(scene->folding.flip) ? GL_CW : GL_CCW);
    // The floor comes first, so that what stands on its hidden parts is never shaded.
    draw_floor(view, resources, scene);
    // Other cores can then fill it while this one works out the rest of the vertices.
    gpu_start_rasterising(gpu);
    glEnable(GL_CULL_FACE);
    draw_bodies(resources, scene);
    scene_resources_draw_layer(resources, scene, LAYER_MODELS, models, &resources->culling);
    gpu_use(gpu, PROGRAM_FOOD);
    food_draw_range(&resources->food, resources->food.instances, 0, resources->food.count);
    blocks_draw_solid(&resources->blocks, gpu, &scene->folding, &resources->culling);
    draw_pieces(view, resources, scene);
    glDisable(GL_CULL_FACE);
}

// A head has one number but lies over two cells, and its body is under it anyway.
static bool next_image_but_heads(const void *culling, const Thing *thing, int *cursor) {
    return thing->kind != THING_SNAKE && next_image(culling, thing, cursor);
}

void surface_view_draw_cell_numbers(SurfaceView *view, SceneResources *resources,
                                    const Scene *scene, const Target *picture) {
    resources->gpu->placing = CELL_NUMBERS;
    draw_solids(view, resources, scene, picture, next_image_but_heads);
    resources->gpu->placing = ON_SURFACE;
}

void surface_view_draw(SurfaceView *view, SceneResources *resources, const Scene *scene,
                       const Target *picture) {
    Gpu *gpu = resources->gpu;
    gpu->placing = ON_SURFACE;
    draw_solids(view, resources, scene, picture, next_image);
    scene_resources_draw_layer(resources, scene, LAYER_CONFETTI, next_image, &resources->culling);
    glDepthMask(GL_FALSE);
    // The sky comes last, and fills only what is still at the far plane.
    sky_draw(gpu, (float)picture->width / (float)picture->height, resources->quality.cloud_strips);
    glEnable(GL_CULL_FACE);
    scene_resources_draw_layer(resources, scene, LAYER_GHOSTS, next_image, &resources->culling);
    blocks_draw_clear(&resources->blocks, gpu);
}
