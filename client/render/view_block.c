#include "render/view_block.h"

void view_block_set_shape(ViewBlock *block, Shape shape) {
    block->surface = shape.surface;
    block->is_band = shape.is_band;
    block->transform = shape.placement.transform;
    block->focus = shape.placement.focus;
    block->strength = shape.placement.strength;
    block->map_width = shape.width;
    block->map_height = shape.height;
    block->curl = shape.curl;
    block->sheet_origin = shape.origin;
    block->flat_east = shape.flat_east;
    block->flat_south = shape.flat_south;
    block->links = shape.links;
    block->held_cells = shape.held_cells;
}

ViewBlock view_block_of(const Scene *scene, int width, int height) {
    const Camera *camera = &scene->camera;
    const Map *map = scene_map(scene);
    Shape shape = scene->folding.shape;
    mat4s axes = glms_mat4_transpose(camera_view(camera));
    mat4s projection = camera_projection(camera, (float)width / (float)height, scene->folding.flip);
    Palette palette = folding_palette(&scene->folding, &scene->match->world, 1);
    // The light rides with the camera, since there is no night side where a snake may go.
    vec3s light = glms_mat4_mulv3(axes, unit3(v3(-0.35f * scene->folding.flip, 0.55f, 0.76f)), 0);
    vec3s key = glms_mat4_mulv3(axes, unit3(v3(-0.5f * scene->folding.flip, 0.66f, 0.56f)), 0);
    ViewBlock block = {
        .view_projection = scene_view_projection(scene, (float)width / (float)height),
        .eye = camera_eye(camera),
        .time = (float)scene->clock,
        .motion = scene->reduced_motion ? 0 : 1,
        .light = light,
        .key_light = key,
        .sunlight = named_colour(COLOUR_SUNLIGHT),
        .camera_distance = camera->now.distance,
        .priority = scene->priority,
        .near_cells = scene->near_cells,
        .focal = v2(projection.m00, projection.m11),
        .front = palette.front,
        .back = palette.back,
        .front_tint = palette.front_tint,
        .back_tint = palette.back_tint,
        .relief = palette.relief,

        .shade = palette.shade,
        .haze = palette.haze,
        .low_sky = palette.low_sky,
        .sky = palette.sky,
        .glow = palette.glow,
        .accent = palette.accent,
        .ink = named_colour(COLOUR_OUTLINE),
        .danger = named_colour(COLOUR_DANGER),
        .room_size = (float)(map->room_size ? map->room_size : MAP_LARGEST_SIDE),
        .sees_through_gaps = map_is_a_band(map) ? 1 : 0,
    };
    view_block_set_shape(&block, shape);
    return block;
}

void view_block_bind(const ViewBlock *block, Gpu *gpu, GLuint *buffer) {
    gpu_fill_buffer(gpu, GL_UNIFORM_BUFFER, buffer, block, sizeof *block);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_VIEW, *buffer);
}
