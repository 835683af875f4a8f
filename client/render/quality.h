// What each --quality spends.
#pragma once

#include <stdbool.h>

typedef enum { QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH } QualityLevel;

typedef struct {
    // The world is drawn no taller than this and then stretched. The HUD is always sharp.
    int most_rows;
    int samples;
    // The marks on the floor have this many texels across a cell. An arena without land has little
    // on its floor but shadows, and needs fewer.
    int marks_per_cell;
    int plain_marks_per_cell;
    // The picture of a fold has this many pixels each way.
    int inset_size;
    int floor_quads_per_cell;
    // These divide a snake's tube in one cell. `tube_sides` is even.
    int tube_spans;
    int tube_sides;
    int sphere_sides;
    int box_steps;
    int cloud_strips;
    // At least this long passes between two pictures on a wall screen.
    float screen_seconds;
    // At least this long passes between two pictures of the marks on the floor, or of a fold.
    float marks_seconds;
} Quality;

Quality quality_of(QualityLevel level);
