#include "render/scene_resources.h"

#include "base/alloc.h"
#include "render/textures.h"

// Each landmark is several draw calls, so a map that is paved with them shows only the first few.
enum { MOST_LANDMARKS = 1024 };

void scene_resources_init(SceneResources *resources, Gpu *gpu, const Scene *scene,
                          Quality quality) {
    const World *world = &scene->match->world;
    *resources = (SceneResources){.gpu = gpu, .quality = quality};
    resources->tile_texture = texture_of_tiles(gpu, &quality);

    resources->cell_texture = texture_of_cells(gpu, world);
    resources->sky = mesh_sphere(gpu, quality.sky_sides);
    culling_init(&resources->culling, scene_map(scene));
    blocks_init(&resources->blocks, gpu, world->space, &resources->culling);
    tubes_init(&resources->tubes, world->snake_capacity, &quality);
    food_init(&resources->food, gpu, &quality);
    models_init(&resources->models, gpu, &quality);
    flat_maps_init(&resources->flat_maps, gpu, scene);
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
    gpu_bind_texture(UNIT_PATTERN, resources->tile_texture);

    gpu_bind_texture(UNIT_CELLS, resources->cell_texture);
    gpu_bind_texture(UNIT_GLOW, resources->flat_maps.glow.texture);
    flat_maps_draw(&resources->flat_maps, resources->gpu, scene, culling, &resources->tubes,
                   &resources->food, resources->quality.glow_seconds);
}

void scene_resources_draw_sky(const SceneResources *resources) {
    Gpu *gpu = resources->gpu;
    gpu_use(gpu, PROGRAM_SKY);
    mesh_draw(&resources->sky, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    gpu_use(gpu, PROGRAM_STARS);
    glBindVertexArray(gpu->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3 * resources->quality.star_count);
}

static void draw_burst(Gpu *gpu, const Thing *burst) {
    gpu_set_vec2(gpu, "u_anchor", burst->point);
    gpu_set_vec3(gpu, "u_colour", burst->colour);
    gpu_set_float(gpu, "u_age", burst->progress);
    gpu_set_float(gpu, "u_reach", burst->reach);
    glBindVertexArray(gpu->empty_array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (int)(22 * burst->reach));
}

static bool is_in_layer(const Thing *thing, Layer layer) {
    if (layer == LAYER_MODELS) {
        return thing->kind == THING_SNAKE || thing_is_landmark(thing);
    }
    return thing->kind == (layer == LAYER_SPARKS ? THING_BURST : THING_GHOST);
}

void scene_resources_draw_layer(SceneResources *resources, const Scene *scene, Layer layer,
                                NextImage next_image, const void *view) {
    gpu_use(resources->gpu, layer == LAYER_SPARKS ? PROGRAM_SPARKS : PROGRAM_MODEL);
    int landmarks = 0;
    for (int i = 0; i < scene->things.all.count; i++) {
        const Thing *thing = &scene->things.all.items[i];
        if (!is_in_layer(thing, layer)) {
            continue;
        }
        if (thing_is_landmark(thing)) {
            if (landmarks == MOST_LANDMARKS) {
                continue;
            }
            landmarks++;
        }
        int cursor = 0;
        while (next_image(view, thing, &cursor)) {
            if (layer == LAYER_SPARKS) {
                draw_burst(resources->gpu, thing);
            } else {
                models_draw(&resources->models, resources->gpu, scene, thing);
            }
        }
    }
}
