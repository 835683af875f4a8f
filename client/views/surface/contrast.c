#include "surface/contrast.h"

#include "base/alloc.h"

#include <string.h>

#include <stdlib.h>

// These two are the alphas of shaders/dialect.glsl.
enum { FLOOR_PIXEL = 51, SNAKE_PIXEL = 102 };
enum { NEAR_STEPS = 6, LEAST_PIXELS = 12, LEVELS = 1000 };
enum { NOT_NEAR, UNDER_SNAKE, BESIDE_SNAKE };

// This counts pixels by their luminance.
typedef struct {
    int counts[LEVELS + 1];
    int total;
} Histogram;

static void add_pixel(Histogram *histogram, const uint8_t *pixel) {
    float luminance = relative_luminance(scale3(v3(pixel[0], pixel[1], pixel[2]), 1.0f / 255));
    histogram->counts[lrintf(luminance * LEVELS)]++;
    histogram->total++;
}

static float median_of(const Histogram *histogram) {
    int level = 0;
    int below = histogram->counts[0];
    while (2 * below < histogram->total) {
        level++;
        below += histogram->counts[level];
    }
    return (float)level / LEVELS;
}

// Marks the snake's cells that are near the followed head, and those round them. Returns whether
// there are any.
static bool mark_cells(uint8_t *marks, const Scene *scene, int seat) {
    const World *world = &scene->match->world;
    const Surroundings *around = &scene->surroundings;
    bool any = false;
    for (int i = 0; i < around->count && around->bearings[i].steps <= NEAR_STEPS; i++) {
        Cell cell = around->bearings[i].cell;
        // The numbers are drawn without heads, so under one they would take its face for an
        // outline.
        if (world_occupant(world, cell) != seat || cell == scene->poses[seat].head_segment.cell) {
            continue;
        }
        any = true;
        marks[cell] = UNDER_SNAKE;
        for (int side = 0; side < SIDE_COUNT; side++) {
            Cell beside = space_gluing(scene_map(scene), scene->topology, cell, side).cell;
            if (beside != CELL_NONE && marks[beside] == NOT_NEAR) {
                marks[beside] = BESIDE_SNAKE;
            }
        }
    }
    return any;
}

static bool is_beside_floor(FramePixels frame, size_t at) {
    size_t row = 4 * (size_t)frame.width;
    const uint8_t *kind = frame.numbers + at + 3;
    return kind[4] == FLOOR_PIXEL || *(kind - 4) == FLOOR_PIXEL || kind[row] == FLOOR_PIXEL ||
           *(kind - row) == FLOOR_PIXEL;
}

// Returns 0 if too little of the snake can be seen.
static float contrast_in(FramePixels frame, const uint8_t *marks, int cell_count) {
    Histogram body = {0};
    Histogram outline = {0};
    Histogram ground = {0};
    for (int y = 1; y < frame.height - 1; y++) {
        for (int x = 1; x < frame.width - 1; x++) {
            size_t at = 4 * ((size_t)y * (size_t)frame.width + (size_t)x);
            const uint8_t *number = frame.numbers + at;
            Cell cell = (number[0] | number[1] << 8 | number[2] << 16) - 1;
            if (cell < 0 || cell >= cell_count || marks[cell] == NOT_NEAR) {
                continue;
            }
            if (number[3] == FLOOR_PIXEL) {
                add_pixel(&ground, frame.colours + at);
            } else if (number[3] == SNAKE_PIXEL && marks[cell] == UNDER_SNAKE) {
                add_pixel(is_beside_floor(frame, at) ? &outline : &body, frame.colours + at);
            }
        }
    }
    if (body.total < LEAST_PIXELS || outline.total == 0 || ground.total < LEAST_PIXELS) {
        return 0;
    }
    return fmaxf(contrast_ratio(median_of(&body), median_of(&ground)),
                 contrast_ratio(median_of(&outline), median_of(&ground)));
}

void contrast_count(int counts[CONTRAST_COUNTS], const Scene *scene, FramePixels frame) {
    int cell_count = map_cell_count(scene_map(scene));
    uint8_t *marks = alloc_zeroed((size_t)cell_count, 1);
    for (int seat = 0; seat < scene->match->world.snake_capacity; seat++) {
        if (!mark_cells(marks, scene, seat)) {
            continue;
        }
        float ratio = contrast_in(frame, marks, cell_count);
        if (ratio > 0) {
            counts[(int)(ratio * CONTRAST_STEPS)]++;
        }
        memset(marks, NOT_NEAR, (size_t)cell_count);
    }
    free(marks);
}
