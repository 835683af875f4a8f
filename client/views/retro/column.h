// Painting one column of the retro picture. Distances are along the camera's axis.
#pragma once

#include "retro/balls.h"
#include "retro/ray.h"

enum { RETRO_SIZE = 160, RETRO_HORIZON = 62, RETRO_LIFETIME_CELLS = 26 };

// From darkest to lightest.
typedef enum { RETRO_NIGHT, RETRO_SHADE, RETRO_STONE, RETRO_LIGHT, RETRO_COLOURS } RetroColour;

typedef struct {
    uint8_t (*pixels)[RETRO_SIZE];
    const Balls *balls;
    const Scene *scene;
    int x;
} Column;

// Pixels for a unit of size at a unit of distance.
#define RETRO_FOCAL 84.0f

// Paints the ray's cell and all in it, over whatever lies behind.
void column_paint_cell(const Column *column, const Ray *ray);
// Where the ray leaves its cell by a closed side, or for a gap.
void column_paint_rail(const Column *column, const Ray *ray, bool closed);
