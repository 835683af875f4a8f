// The uniform block of shaders/view.glsl, which says what each field is.
#pragma once

#include "render/gpu.h"
#include "scene/scene.h"

typedef struct {
    mat4s view_projection;
    vec3s eye;
    float time;
    vec3s light;
    float scale;
    vec3s head;
    float cut;
    vec3s head_up;
    float fog_start;
    vec3s focus;
    float blend;
    vec2s focal;
    float from_hand;
    float to_hand;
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
    vec2s picture_size;
    float padding[2];
    vec4s way_positions[WAY_CELLS];
    vec4s way_ups[WAY_CELLS];
} ViewBlock;

ViewBlock view_block_of(const Scene *scene, int width, int height);
// Fills the buffer, making it if it is 0, and has every shader use it.
void view_block_bind(const ViewBlock *block, Gpu *gpu, GLuint *buffer);
void view_block_set_shape(ViewBlock *block, Shape shape);
