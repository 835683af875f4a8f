// The food that is near, on the GPU, in the order of the world's own list, so that a bite rewrites
// one entry.
#pragma once

#include "render/mesh.h"
#include "render/quality.h"
#include "scene/culling.h"

typedef struct {
    vec2s centre;
    // By the scene's clock.
    float born;
} FoodInstance;

typedef struct {
    Mesh sphere;
    GLuint flat_array;
    GLuint instances;
    Cell *cells;
    int count;
    int capacity;
    // For each cell: when its food appeared, and the last update that saw it.
    float *born;
    int *seen;
    int updates;
} Food;

void food_init(Food *food, Gpu *gpu, const Map *map, const Quality *quality);
void food_free(Food *food);

void food_update(Food *food, Gpu *gpu, const Scene *scene, const Culling *culling);
void food_begin(Gpu *gpu);
// The buffer holds food instances: it is `instances`, or a choice from them.
void food_draw_range(const Food *food, GLuint buffer, int first, int count);
// Needs PROGRAM_FLAT_SPOT in use.
void food_draw_flat(const Food *food);
