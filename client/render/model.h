// A model is a tree of parts, and each part has its own transform, material and mesh.
#pragma once

#include "render/mesh.h"
#include "render/quality.h"
#include "scene/scene.h"

enum { MODEL_MOST_PARTS = 16, MODEL_ROOT = -1 };

// The meshes that models are made of. Each reaches about 1 from its middle.
typedef struct {
    Mesh sphere;
    // It stands on its base.
    Mesh cone;
    Mesh square;
    Mesh ring;
    // This is a thin, flat ring.
    Mesh circle;
    // These are flat too. They come along z and bend round the middle to point along x.
    Mesh arrow;
    Mesh arrow_border;
} ModelMeshes;

void model_meshes_init(ModelMeshes *meshes, Gpu *gpu, const Quality *quality);
void model_meshes_free(ModelMeshes *meshes);

typedef struct {
    vec3s colour;
    float gloss;
    // The outline covers what faces the eye less squarely than this cosine.
    float line_width;
} Material;

typedef struct {
    // The parent is an earlier part, or MODEL_ROOT.
    int parent;
    // The transform takes the part's axes to its parent's.
    mat4s transform;
    const Mesh *mesh;
    // The size is the mesh's alone; children do not get it.
    vec3s size;
    Material material;
} ModelPart;

// Starts with only its meshes.
typedef struct {
    const ModelMeshes *meshes;
    ModelPart parts[MODEL_MOST_PARTS];
    int count;
} Model;

// Returns the part's index.
int model_add(Model *model, int parent, mat4s transform, const Mesh *mesh, vec3s size,
              Material material);
// Says where a rigid thing stands, to PROGRAM_MODEL or PROGRAM_CONFETTI.
void set_rigid_footing(const Gpu *gpu, const Shape *shape, vec2s point, mat4s frame);
// Needs PROGRAM_MODEL in use. `frame` is the stance's, or that moved or scaled.
void model_draw(const Model *model, Gpu *gpu, const Shape *shape, Stance stance, mat4s frame,
                float opacity);
// Both sides of the floor are one place, and the camera can see only one of them.
mat4s frame_on_camera_side(const Scene *scene, Stance stance, float size);

static inline mat4s moved(float x, float y, float z) {
    return glms_translate_make(v3(x, y, z));
}
