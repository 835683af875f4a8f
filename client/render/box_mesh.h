// The mesh of a box with round edges. A vertex's position is the corner that it belongs to, and the
// shader moves it out from there along its normal, so one mesh serves every size and roundness.
#pragma once

#include "render/mesh.h"

enum { BOX_MOST_STEPS = 4 };

// Each edge turns through its right angle in this many steps.
Mesh mesh_box(Gpu *gpu, int steps);
