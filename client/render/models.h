// The models that stand on the map: snakes' heads, and landmarks: triggers, goals and checkpoints.
#pragma once

#include "render/model.h"
#include "render/quality.h"
#include "scene/scene.h"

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
