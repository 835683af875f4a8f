#include "render/scene_resources.h"

#include "base/alloc.h"
#include "render/textures.h"

enum { SKY_SIDES = 60, STAR_COUNT = 2400 };

void scene_resources_init(SceneResources *resources, Gpu *gpu, const Scene *scene,
                          Quality quality) {
    const World *world = &scene->match->world;
    const Map *map = scene_map(scene);
    *resources = (SceneResources){gpu, quality};
    resources->tile_texture = texture_of_tiles(gpu, &quality);

    resources->cell_texture = texture_of_cells(gpu, world);
    resources->sky = mesh_sphere(gpu, SKY_SIDES);
    culling_init(&resources->culling, map);
    blocks_init(&resources->blocks, gpu, world->space, &resources->culling);
    tubes_init(&resources->tubes, world->snake_capacity, &quality);
    food_init(&resources->food, gpu, map, &quality);
    models_init(&resources->models, gpu, map, &quality);
    flat_maps_init(&resources->flat_maps, gpu, map);
}

void scene_resources_free(SceneResources *resources) {
    const GLuint textures[] = {resources->tile_texture, resources->cell_texture};
    glDeleteTextures(COUNT_OF(textures), textures);
    glDeleteBuffers(1, &resources->view_buffer);
    culling_free(&resources->culling);
    mesh_free(&resources->sky);
    blocks_free(&resources->blocks);
    tubes_free(&resources->tubes);
    food_free(&resources->food);
    models_free(&resources->models);
    flat_maps_free(&resources->flat_maps);
}

void scene_resources_update(SceneResources *resources, const Scene *scene, float aspect) {
    const Culling *culling = &resources->culling;
    culling_update(&resources->culling, scene, aspect);
    const World *world = &scene->match->world;
    if (world->zone.stages && world->zone.started != resources->zone_started) {
        resources->zone_started = world->zone.started;
        glDeleteTextures(1, &resources->cell_texture);
        resources->cell_texture = texture_of_cells(resources->gpu, world);
    }
    tubes_update(&resources->tubes, resources->gpu, scene, culling);
    food_update(&resources->food, resources->gpu, scene, culling);
    models_animate(&resources->models, scene);
    gpu_bind_texture(UNIT_PATTERN, resources->tile_texture);

    gpu_bind_texture(UNIT_CELLS, resources->cell_texture);
    gpu_bind_texture(UNIT_GLOW, resources->flat_maps.glow.texture);
    flat_maps_draw(&resources->flat_maps, resources->gpu, scene, culling, &resources->tubes,
                   &resources->food);
}

void scene_resources_draw_sky(const SceneResources *resources) {
    Gpu *gpu = resources->gpu;
    gpu_use(gpu, PROGRAM_SKY);
    mesh_draw(&resources->sky, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    gpu_use(gpu, PROGRAM_STARS);
    glBindVertexArray(gpu->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3 * STAR_COUNT);
}

void scene_resources_draw_burst(const SceneResources *resources, const Burst *burst) {
    Gpu *gpu = resources->gpu;
    gpu_set_vec2(gpu, "u_anchor", burst->point);
    gpu_set_vec3(gpu, "u_colour", burst->colour);
    gpu_set_float(gpu, "u_age", burst->age);
    gpu_set_float(gpu, "u_reach", burst->reach);
    glBindVertexArray(gpu->empty_array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (int)(22 * burst->reach));
}
