// What each --quality spends.
#pragma once

#include <stdbool.h>

typedef enum { QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH } QualityLevel;

typedef struct {
    // The world is drawn no taller than this and then stretched. The HUD is always sharp.
    int most_rows;
    int samples;
    // With this, mipmaps are blended and the floor is lit at each pixel.
    bool fine_filtering;
    int floor_quads_per_cell;
    // These divide a snake's tube in one cell. `tube_sides` is even.
    int tube_spans;
    int tube_sides;
    int sphere_sides;
    // At least this long passes between two pictures on a wall screen.
    float screen_seconds;
    int sky_sides;
    int star_count;
    // At least this long passes between two pictures of the light on the floor.
    float glow_seconds;
} Quality;

Quality quality_of(QualityLevel level);
