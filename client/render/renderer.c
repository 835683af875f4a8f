#include "render/renderer.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "render/textures.h"
#include "render/view_block.h"

#include <stdlib.h>

enum { FLOOR_LEAST_QUADS = 48, FLOOR_MOST_QUADS = 256, SKY_SIDES = 60, STAR_COUNT = 2400 };

static MeshVertex floor_vertex(vec2s share, const void *context) {
    const Map *map = context;
    return (MeshVertex){.position =
                            v3(share.x * (float)map->width, share.y * (float)map->height, 0)};
}

// Even, so that the two halves of an edge that the sphere glues together match.
static int floor_quads(int cells, const Quality *quality) {
    int per_cell = max_int(quality->floor_quads_per_cell, FLOOR_LEAST_QUADS / cells);
    return min_int((cells * per_cell + 1) & ~1, FLOOR_MOST_QUADS);
}

Renderer *renderer_create(Gpu *gpu, const Scene *scene, Quality quality) {
    const World *world = &scene->match->world;
    const Map *map = scene_map(scene);
    Renderer *renderer = alloc_zeroed(1, sizeof *renderer);
    renderer->gpu = gpu;
    renderer->quality = quality;
    renderer->tile_texture = texture_of_tiles(gpu, &quality);
    renderer->skin_texture = texture_of_skin(gpu, &quality);
    renderer->cell_texture = texture_of_cells(gpu, map);
    renderer->walk_texture =
        gpu_make_texture(gpu, UNIT_WALK, map->width, map->height, 1, scene->walk.distances);
    renderer->walk_version = scene->walk.version;
    renderer->floor = mesh_grid(gpu, floor_quads(map->width, &quality),
                                floor_quads(map->height, &quality), floor_vertex, map);
    renderer->sky = mesh_sphere(gpu, SKY_SIDES);
    blocks_init(&renderer->blocks, gpu, world->space);
    tubes_init(&renderer->tubes, world->snake_capacity, &quality);
    food_init(&renderer->food, gpu, map, &quality);
    figures_init(&renderer->figures, gpu, map, &quality);
    flat_maps_init(&renderer->flat_maps, gpu, map);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) {
        return;
    }
    const GLuint textures[] = {renderer->tile_texture, renderer->skin_texture,
                               renderer->cell_texture, renderer->walk_texture};
    glDeleteTextures(COUNT_OF(textures), textures);
    glDeleteBuffers(1, &renderer->view_buffer);
    mesh_free(&renderer->floor);
    mesh_free(&renderer->sky);
    blocks_free(&renderer->blocks);
    tubes_free(&renderer->tubes);
    food_free(&renderer->food);
    figures_free(&renderer->figures);
    flat_maps_free(&renderer->flat_maps);
    target_free(&renderer->picture);
    target_free(&renderer->resolved);
    free(renderer);
}

static void update_walk_texture(Renderer *renderer, const WalkMap *walk, const Map *map) {
    int missed = walk->version - renderer->walk_version;
    renderer->walk_version = walk->version;
    gpu_bind_texture(UNIT_WALK, renderer->walk_texture);
    for (int row = 0; missed > 0 && row < map->height; row++) {
        int first = row;
        while (row < map->height && (missed > 1 || walk->changed_rows[row])) {
            row++;
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, map->width, row - first, GL_RED,
                        GL_UNSIGNED_BYTE, walk->distances + map_cell(map, 0, min_int(first, row)));
        renderer->gpu->uploaded_bytes += (int64_t)map->width * (row - first);
    }
}

// The screen itself, unless the quality calls for more samples or fewer pixels than it has.
static const Target *choose_picture(Renderer *renderer, const Target *screen) {
    int height = min_int(screen->height, renderer->quality.most_rows);
    int width = max_int(1, screen->width * height / screen->height);
    if (height == screen->height && renderer->quality.samples == 1) {
        return screen;
    }
    if (renderer->picture.width != width || renderer->picture.height != height) {
        target_free(&renderer->picture);
        target_free(&renderer->resolved);
        renderer->picture = target_deep(width, height, renderer->quality.samples);
        if (renderer->quality.samples > 1) {
            renderer->resolved = target_flat(renderer->gpu, UNIT_IMAGE, width, height);
        }
    }
    return &renderer->picture;
}

static void draw_solids(Renderer *renderer, const Scene *scene) {
    Gpu *gpu = renderer->gpu;
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_DEPTH_BUFFER_BIT | GL_COLOR_BUFFER_BIT);
    glFrontFace(signbit(scene->folding.flip) ? GL_CW : GL_CCW);
    glEnable(GL_CULL_FACE);
    tubes_draw(&renderer->tubes, gpu, scene);
    figures_draw(&renderer->figures, gpu, scene);
    food_draw(&renderer->food, gpu);
    blocks_draw_solid(&renderer->blocks, gpu, scene->folding.shape);
    glDisable(GL_CULL_FACE);
    gpu_use(gpu, PROGRAM_FLOOR);
    mesh_draw(&renderer->floor, 1);
}

static void draw_bursts(Gpu *gpu, const Scene *scene) {
    gpu_use(gpu, PROGRAM_SPARKS);
    glBindVertexArray(gpu->empty_array);
    for (const Burst *burst = scene->bursts; burst < scene->bursts + MOST_BURSTS; burst++) {
        if (burst->age < 1) {
            gpu_set_vec2(gpu, "u_anchor", burst->point);
            gpu_set_vec3(gpu, "u_colour", burst->colour);
            gpu_set_float(gpu, "u_age", burst->age);
            gpu_set_float(gpu, "u_reach", burst->reach);
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (int)(22 * burst->reach));
        }
    }
}

static void draw_sky_and_lights(Renderer *renderer, const Scene *scene) {
    Gpu *gpu = renderer->gpu;
    glDepthMask(GL_FALSE);
    // The sky lies exactly on the far plane, where rounding would clip it.
    glEnable(GL_DEPTH_CLAMP);
    gpu_use(gpu, PROGRAM_SKY);
    mesh_draw(&renderer->sky, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glEnable(GL_PROGRAM_POINT_SIZE);
    gpu_use(gpu, PROGRAM_STARS);
    glBindVertexArray(gpu->empty_array);
    glDrawArrays(GL_POINTS, 0, STAR_COUNT);
    glDisable(GL_DEPTH_CLAMP);
    draw_bursts(gpu, scene);

    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_CULL_FACE);
    figures_draw_ghosts(&renderer->figures, gpu, scene);
    blocks_draw_clear(&renderer->blocks, gpu);
    glDepthMask(GL_TRUE);
}

void renderer_draw(Renderer *renderer, const Scene *scene, const Target *screen) {
    Gpu *gpu = renderer->gpu;
    const Target *picture = choose_picture(renderer, screen);
    ViewBlock view = view_block_of(scene, picture->width, picture->height);
    gpu_fill_buffer(gpu, GL_UNIFORM_BUFFER, &renderer->view_buffer, &view, sizeof view);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->view_buffer);
    update_walk_texture(renderer, &scene->walk, scene_map(scene));
    tubes_update(&renderer->tubes, gpu, scene);
    food_update(&renderer->food, gpu, scene);
    gpu_bind_texture(UNIT_PATTERN, renderer->tile_texture);
    gpu_bind_texture(UNIT_SKIN, renderer->skin_texture);
    gpu_bind_texture(UNIT_CELLS, renderer->cell_texture);
    gpu_bind_texture(UNIT_GLOW, renderer->flat_maps.glow.texture);
    flat_maps_draw(&renderer->flat_maps, gpu, scene, &renderer->tubes, &renderer->food);

    target_bind(picture);
    draw_solids(renderer, scene);
    draw_sky_and_lights(renderer, scene);
    if (renderer->resolved.framebuffer) {
        target_copy(picture, &renderer->resolved);
        picture = &renderer->resolved;
    }
    if (picture != screen) {
        target_copy(picture, screen);
    }
    target_bind(screen);
}
