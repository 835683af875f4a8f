// Compound things, as trees of parts. Each part has its own transform, material and mesh.
#pragma once

#include "render/mesh.h"

enum { MODEL_MOST_PARTS = 24, MODEL_ROOT = -1 };

typedef struct {
    vec3s colour;
    // Whether `colour` is multiplied by the colour of whoever is drawn.
    bool tinted;
    float gloss;
    float shine;
    float checkers;
} Material;

typedef struct {
    // An earlier part, or MODEL_ROOT.
    int parent;
    // From the part's axes to its parent's.
    mat4s transform;
    // NULL for a part that only holds others. The size is the mesh's alone; children do not get it.
    const Mesh *mesh;
    vec3s size;
    Material material;
} ModelPart;

typedef struct {
    ModelPart parts[MODEL_MOST_PARTS];
    int count;
} Model;

// Returns the part's index.
int model_add(Model *model, ModelPart part);

// Needs PROGRAM_MODEL in use. `frame` is the stance's, or that moved or scaled.
void model_draw(const Model *model, Gpu *gpu, Stance stance, mat4s frame, vec4s tint);
