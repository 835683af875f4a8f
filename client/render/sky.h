// The backdrop of the surface view: a dusk with stars and clouds. Nothing in it moves.
#pragma once

#include "render/gpu.h"

// Fills what is still at the far plane. Depth must not be written, and blending is left on.
void sky_draw(Gpu *gpu, float aspect, int cloud_strips);
