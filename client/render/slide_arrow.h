// The curved arrow on the floor that shows a SlideHint.
#pragma once

#include "render/model.h"

// Needs PROGRAM_MODEL in use, and blending.
void slide_arrow_draw(const ModelMeshes *meshes, Gpu *gpu, const Scene *scene);
