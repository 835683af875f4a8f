// Painting one column of the retro picture. Distances are along the camera's axis.
#pragma once

#include "retro/ray.h"
#include "retro/retro.h"

typedef struct {
    Retro *retro;
    const Scene *scene;
    int x;
} Column;

// Pixels for a unit of size at a unit of distance.
#define RETRO_FOCAL 84.0f

// Paints the ray's cell and all in it, over whatever lies behind.
void column_paint_cell(const Column *column, const Ray *ray);
// Where the ray leaves its cell by a closed side, or for a gap.
void column_paint_rail(const Column *column, const Ray *ray, bool closed);
