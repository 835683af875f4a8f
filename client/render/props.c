#include "render/props.h"

#include "base/alloc.h"
#include "render/textures.h"

enum { SKY_SIDES = 60, STAR_COUNT = 2400 };

void props_init(Props *props, Gpu *gpu, const Scene *scene, Quality quality) {
    const World *world = &scene->match->world;
    const Map *map = scene_map(scene);
    *props = (Props){gpu, quality};
    props->tile_texture = texture_of_tiles(gpu, &quality);

    props->cell_texture = texture_of_cells(gpu, world);
    props->sky = mesh_sphere(gpu, SKY_SIDES);
    horizon_init(&props->horizon, map);
    blocks_init(&props->blocks, gpu, world->space, &props->horizon);
    tubes_init(&props->tubes, world->snake_capacity, &quality);
    food_init(&props->food, gpu, map, &quality);
    figures_init(&props->figures, gpu, map, &quality);
    flat_maps_init(&props->flat_maps, gpu, map);
}

void props_free(Props *props) {
    const GLuint textures[] = {props->tile_texture, props->cell_texture};
    glDeleteTextures(COUNT_OF(textures), textures);
    glDeleteBuffers(1, &props->view_buffer);
    horizon_free(&props->horizon);
    mesh_free(&props->sky);
    blocks_free(&props->blocks);
    tubes_free(&props->tubes);
    food_free(&props->food);
    figures_free(&props->figures);
    flat_maps_free(&props->flat_maps);
}

void props_update(Props *props, const Scene *scene, float aspect) {
    const Horizon *horizon = &props->horizon;
    horizon_update(&props->horizon, scene, aspect);
    const World *world = &scene->match->world;
    if (world->closing.stages && world->closing.started != props->closing_started) {
        props->closing_started = world->closing.started;
        glDeleteTextures(1, &props->cell_texture);
        props->cell_texture = texture_of_cells(props->gpu, world);
    }
    tubes_update(&props->tubes, props->gpu, scene, horizon);
    food_update(&props->food, props->gpu, scene, horizon);
    figures_animate(&props->figures, scene);
    gpu_bind_texture(UNIT_PATTERN, props->tile_texture);

    gpu_bind_texture(UNIT_CELLS, props->cell_texture);
    gpu_bind_texture(UNIT_GLOW, props->flat_maps.glow.texture);
    flat_maps_draw(&props->flat_maps, props->gpu, scene, horizon, &props->tubes, &props->food);
}

void props_draw_sky(const Props *props) {
    Gpu *gpu = props->gpu;
    // The sky lies exactly on the far plane, where rounding would clip it.
    glEnable(GL_DEPTH_CLAMP);
    gpu_use(gpu, PROGRAM_SKY);
    mesh_draw(&props->sky, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glEnable(GL_PROGRAM_POINT_SIZE);
    gpu_use(gpu, PROGRAM_STARS);
    glBindVertexArray(gpu->empty_array);
    glDrawArrays(GL_POINTS, 0, STAR_COUNT);
    glDisable(GL_DEPTH_CLAMP);
}

void props_draw_burst(const Props *props, const Burst *burst) {
    Gpu *gpu = props->gpu;
    gpu_set_vec2(gpu, "u_anchor", burst->point);
    gpu_set_vec3(gpu, "u_colour", burst->colour);
    gpu_set_float(gpu, "u_age", burst->age);
    gpu_set_float(gpu, "u_reach", burst->reach);
    glBindVertexArray(gpu->empty_array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (int)(22 * burst->reach));
}
