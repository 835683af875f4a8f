// The models of triggers, goals and checkpoints.
#pragma once

#include "render/model.h"

// Adds the small shape that stands for a surface, about a cell across.
void landmark_add_surface(Model *model, mat4s transform, Topology topology, vec3s colour);
// Needs PROGRAM_MODEL in use.
void landmark_draw(const ModelMeshes *meshes, Gpu *gpu, const Scene *scene, const Thing *thing);
