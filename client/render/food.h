// The items that are near, on the GPU, in the order of the scene's list, so that a bite rewrites
// one entry.
#pragma once

#include "render/mesh.h"
#include "render/quality.h"
#include "scene/culling.h"

typedef struct {
    vec2s centre;
    vec3s colour;
    vec2s size;
    float born;
} FoodInstance;

typedef struct {
    Mesh fruit;
    GLuint flat_array;
    GLuint instances;
    // Each instance has a key, which packs the cell, kind and state that it was written from.
    int *keys;
    int count;
    int capacity;
} Food;

void food_init(Food *food, Gpu *gpu, const Quality *quality);
void food_free(Food *food);

void food_update(Food *food, Gpu *gpu, const Scene *scene, const Culling *culling);
FoodInstance food_instance(const Thing *item);
// Needs PROGRAM_FOOD in use. The buffer holds food instances.
void food_draw_range(const Food *food, GLuint buffer, int first, int count);
// Needs PROGRAM_FLAT_SPOT in use.
void food_draw_flat(const Food *food);
