// Snakes' heads, with their faces and the folds that they carry.
#pragma once

#include "render/model.h"

// Both need PROGRAM_MODEL in use, and a ghost needs blending.
void head_draw(const ModelMeshes *meshes, Gpu *gpu, const Scene *scene, int seat);
void head_draw_ghost(const ModelMeshes *meshes, Gpu *gpu, const Scene *scene, int seat);
