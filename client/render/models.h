// The models that stand on the map: snakes' heads, and landmarks: triggers, goals and checkpoints.
#pragma once

#include "render/model.h"
#include "render/quality.h"
#include "scene/scene.h"

// Models point at the meshes beside them, so this stays at one address.
typedef struct {
    Mesh sphere;
    Mesh surfaces[TOPOLOGY_COUNT];
    // A head has a face on each side of the floor. This has one, turned to the camera's side.
    Model head;
    int tongue;
    Model ghost;
    Model triggers[TOPOLOGY_COUNT];
    int spinner;
    Mesh cone;
    Model goal;
    Model flag;
    Cell *landmarks;
    int landmark_count;
    // From 0, while triggers rest, to 1.
    float awake[TOPOLOGY_COUNT];
    double last_clock;
} Models;

void models_init(Models *models, Gpu *gpu, const Map *map, const Quality *quality);
void models_free(Models *models);

// Once for each frame.
void models_animate(Models *models, const Scene *scene);

// These need PROGRAM_MODEL in use, and a ghost needs blending.
void models_draw_head(Models *models, Gpu *gpu, const Scene *scene, int id);
void models_draw_landmark(const Models *models, Gpu *gpu, const Scene *scene, Cell cell);
void models_draw_ghost(const Models *models, Gpu *gpu, const SnakePose *pose);
