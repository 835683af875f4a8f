#include "render/view_block.h"

#include "scene/palette.h"

void view_block_set_shape(ViewBlock *block, Shape shape) {
    block->from = shape.from;
    block->to = shape.to;
    for (int i = 0; i < 2; i++) {
        Placement placement = i ? shape.to_placement : shape.from_placement;
        block->transforms[i] = placement.transform;
        block->magnifiers[i] = v4(v3(placement.focus.x, placement.focus.y, placement.strength), 0);
    }
    block->outside = shape_outside(shape);
    block->blend = shape.blend;
    block->map_width = shape.width;
    block->map_height = shape.height;
}

ViewBlock view_block_of(const Scene *scene, int width, int height) {
    const Camera *camera = &scene->camera;
    mat4s axes = glms_mat4_transpose(camera_view(camera));
    mat4s projection = camera_projection(camera, (float)width / (float)height, scene->folding.flip);
    Palette palette = palette_of_shape(scene->folding.shape, &scene->match->world);
    // The light rides with the camera, since there is no night side where a snake may go.
    vec3s light = glms_mat4_mulv3(axes, unit3(v3(-0.5f * scene->folding.flip, 0.62f, 0.7f)), 0);
    ViewBlock block = {
        .view_projection = scene_view_projection(scene, (float)width / (float)height),
        .eye = camera_eye(camera),
        .time = (float)scene->clock,
        .light = light,
        .camera_distance = camera->now.distance,
        .priority = scene->priority,
        .near_cells = scene->near_cells,
        .focal = v2(projection.m00, projection.m11),
        .tile_light = palette.tile_light,
        .tile_dark = palette.tile_dark,
        .sky_dark = palette.sky_dark,
        .sky_light = palette.sky_light,
        .accent = palette.accent,
        .room_size = scene_map(scene)->room_size ? (float)scene_map(scene)->room_size
                                                 : (float)MAP_LARGEST_SIDE,
        .band = map_is_a_band(scene_map(scene)),
        .picture_size = v2((float)width, (float)height),
    };
    view_block_set_shape(&block, scene->folding.shape);

    return block;
}

void view_block_bind(const ViewBlock *block, Gpu *gpu, GLuint *buffer) {
    gpu_fill_buffer(gpu, GL_UNIFORM_BUFFER, buffer, block, sizeof *block);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_VIEW, *buffer);
}
