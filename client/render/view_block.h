// The uniform block of shaders/view.glsl, which says what each field is.
#pragma once

#include "render/gpu.h"
#include "scene/scene.h"

#include <stdalign.h>

typedef struct {
    mat4s view_projection;
    vec3s eye;
    float time;
    vec3s light;
    float camera_distance;
    vec3s front;
    float motion;
    vec3s back;
    float priority;
    vec3s shade;
    float near_cells;
    vec3s haze;
    float sees_through_gaps;
    vec3s sky;
    float room_size;
    vec3s accent;
    float held_cells;
    vec3s low_sky;
    int links;
    vec3s ink;
    float map_width;
    vec3s danger;
    float map_height;
    vec3s glow;
    int is_band;
    vec2s focal;
    vec2s sheet_origin;
    mat4s transform;
    vec2s focus;
    float strength;
    float curl;
    vec2s flat_east;
    vec2s flat_south;
    int surface;
    float padding[3];
    vec3s front_tint;
    float relief;
    // A vec3 takes the room of four floats.
    alignas(16) vec3s back_tint;

    alignas(16) vec3s sunlight;
    alignas(16) vec3s key_light;
} ViewBlock;

ViewBlock view_block_of(const Scene *scene, int width, int height);
// Fills the buffer, making it if it is 0, and has every shader use it.
void view_block_bind(const ViewBlock *block, Gpu *gpu, GLuint *buffer);
void view_block_set_shape(ViewBlock *block, Shape shape);
