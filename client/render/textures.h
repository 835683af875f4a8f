// Textures, painted by code. The shader that samples each one says what its channels hold.
#pragma once

#include "render/gpu.h"
#include "render/quality.h"
#include "rules/world.h"

// Each is left bound to its own unit.
GLuint texture_of_skin(Gpu *gpu, int pattern);
GLuint texture_of_cells(Gpu *gpu, const World *world);
