// The models that stand on the map: snakes' heads, and triggers on their stands.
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
    Cell *trigger_cells;
    int trigger_count;
    // From 0, while triggers rest, to 1.
    float awake[TOPOLOGY_COUNT];
    double last_clock;
} Figures;

void figures_init(Figures *figures, Gpu *gpu, const Map *map, const Quality *quality);
void figures_free(Figures *figures);

void figures_draw(Figures *figures, Gpu *gpu, const Scene *scene);
// Needs blending.
void figures_draw_ghosts(const Figures *figures, Gpu *gpu, const Scene *scene);
