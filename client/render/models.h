// The models that stand on the map: snakes' heads, triggers, goals and checkpoints. A model is a
// tree of parts, and each part has its own transform, material and mesh.
#pragma once

#include "render/mesh.h"
#include "render/quality.h"
#include "scene/scene.h"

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
    // The parent is an earlier part, or MODEL_ROOT.
    int parent;
    // The transform takes the part's axes to its parent's.
    mat4s transform;
    // The mesh is NULL for a part that only holds others. The size is the mesh's alone; children do
    // not get it.
    const Mesh *mesh;
    vec3s size;
    Material material;
} ModelPart;

typedef struct {
    ModelPart parts[MODEL_MOST_PARTS];
    int count;
} Model;

// Models point at the meshes beside them, so this stays at one address.
typedef struct {
    Mesh sphere;
    Mesh square;
    Mesh ring;
    // A head has a face on each side of the floor. This has one, turned to the camera's side.
    Model head;
    Model tongue;
    Model skull;
    Model triggers[TOPOLOGY_COUNT];
    int spinner;
    Mesh cone;
    Model goal;
    Model flag;
} Models;

void models_init(Models *models, Gpu *gpu, const Quality *quality);
void models_free(Models *models);

// Takes a snake, a landmark or a ghost. Needs PROGRAM_MODEL in use, and a ghost needs blending.
void models_draw(Models *models, Gpu *gpu, const Scene *scene, const Thing *thing);
