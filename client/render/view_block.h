// The uniform block of shaders/view.glsl, which says what each field is.
#pragma once

#include "render/gpu.h"
#include "scene/scene.h"

typedef struct {
    mat4s view_projection;
    vec3s eye;
    float time;
    vec3s light;
    float camera_distance;
    vec3s tile_light;
    int from;
    vec3s tile_dark;
    int to;
    vec3s sky_dark;
    float map_width;
    vec3s sky_light;
    float map_height;
    vec3s accent;
    float horizon;
    vec2s focal;
    vec2s picture_size;
    float blend;
    float priority;
    float near_cells;
    float outside;
    mat4s transforms[2];
    vec4s magnifiers[2];
    float room_size;
    float band;
    float padding[2];
} ViewBlock;

ViewBlock view_block_of(const Scene *scene, int width, int height);
// Fills the buffer, making it if it is 0, and has every shader use it.
void view_block_bind(const ViewBlock *block, Gpu *gpu, GLuint *buffer);
void view_block_set_shape(ViewBlock *block, Shape shape);
