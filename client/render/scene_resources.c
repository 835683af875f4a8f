#include "render/scene_resources.h"

#include "base/alloc.h"
#include "render/heads.h"
#include "render/landmarks.h"
#include "render/slide_arrow.h"
#include "render/textures.h"

// Each landmark is several draw calls, so a map that is paved with them shows only the first few.
enum { MOST_LANDMARKS = 1024 };

static int marks_per_cell(const Quality *quality, const World *world) {
    bool is_plain = world->space->map.kind == MAP_ARENA && !world->land;
    return is_plain ? quality->plain_marks_per_cell : quality->marks_per_cell;
}

void scene_resources_init(SceneResources *resources, Gpu *gpu, const Scene *scene,
                          Quality quality) {
    const World *world = &scene->match->world;
    *resources = (SceneResources){.gpu = gpu, .quality = quality};

    resources->cell_texture = texture_of_cells(gpu, world);
    culling_init(&resources->culling, scene_map(scene));
    blocks_init(&resources->blocks, gpu, world->space, &resources->culling, &quality);
    tubes_init(&resources->tubes, gpu, world->snake_capacity, &quality);
    food_init(&resources->food, gpu, &quality);
    model_meshes_init(&resources->meshes, gpu, &quality);
    flat_maps_init(&resources->flat_maps, gpu, scene, marks_per_cell(&quality, world));
}

void scene_resources_free(SceneResources *resources) {
    glDeleteTextures(1, &resources->cell_texture);
    glDeleteBuffers(1, &resources->view_buffer);
    culling_free(&resources->culling);
    fold_inset_free(&resources->fold_inset);
    blocks_free(&resources->blocks);
    tubes_free(&resources->tubes);
    food_free(&resources->food);
    model_meshes_free(&resources->meshes);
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

    gpu_bind_texture(UNIT_CELLS, resources->cell_texture);
    gpu_bind_texture(UNIT_MARKS, resources->flat_maps.marks.texture);
    flat_maps_draw(&resources->flat_maps, resources->gpu, scene, culling, &resources->tubes,
                   &resources->food, resources->quality.marks_seconds);
    fold_inset_draw(&resources->fold_inset, resources->gpu, scene,
                    resources->flat_maps.minimap.texture, resources->quality.inset_size,
                    resources->quality.marks_seconds);
}

GLuint scene_resources_minimap(const SceneResources *resources, const Scene *scene) {
    if (fold_inset_is_shown(scene)) {
        return resources->fold_inset.picture.texture;
    }
    return resources->flat_maps.minimap.texture;
}

static void draw_burst(Gpu *gpu, const Shape *shape, const Thing *burst) {
    set_rigid_footing(gpu, shape, burst->point, shape_frame(*shape, burst->point));
    gpu_set_vec3(gpu, "u_colour", burst->colour);
    gpu_set_float(gpu, "u_age", burst->progress);
    gpu_set_float(gpu, "u_reach", burst->reach);
    glBindVertexArray(gpu->empty_array);
    gpu_draw(gpu, GL_TRIANGLES, 3, (int)(12 * burst->reach));
}

static void draw_thing(const SceneResources *resources, const Scene *scene, const Thing *thing) {
    if (thing->kind == THING_BURST) {
        draw_burst(resources->gpu, &scene->shape, thing);
    } else if (thing->kind == THING_SNAKE) {
        head_draw(&resources->meshes, resources->gpu, scene, thing->which);
    } else if (thing->kind == THING_GHOST) {
        head_draw_ghost(&resources->meshes, resources->gpu, scene, thing->which);
    } else if (thing->kind == THING_SLIDE_ARROW) {
        slide_arrow_draw(&resources->meshes, resources->gpu, scene);
    } else {
        landmark_draw(&resources->meshes, resources->gpu, scene, thing);
    }
}

static bool is_in_layer(const Thing *thing, Layer layer) {
    if (layer == LAYER_MODELS) {
        return thing->kind == THING_SNAKE || thing_is_landmark(thing);
    }
    if (layer == LAYER_CONFETTI) {
        return thing->kind == THING_BURST;
    }
    return thing->kind == THING_GHOST || thing->kind == THING_SLIDE_ARROW;
}

void scene_resources_draw_layer(SceneResources *resources, const Scene *scene, Layer layer,
                                NextImage next_image, const void *view) {
    gpu_use(resources->gpu, layer == LAYER_CONFETTI ? PROGRAM_CONFETTI : PROGRAM_MODEL);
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
            draw_thing(resources, scene, thing);
        }
    }
}
