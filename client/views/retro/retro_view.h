// The retro view casts one ray for each column of a small picture in four colours.
#pragma once

#include "render/target.h"
#include "retro/balls.h"

// A ray steps from cell to cell by the link table, so it goes wherever a snake could. Distances are
// in lengths of the direction that it started with.
typedef struct {
    // The ray is the pose's forward line, carried through each link on the way.
    MapPose line;
    Cell cell;
    // Where it enters and leaves that cell.
    float near;
    float far;
    Side entered_by;
    Side leaves_by;
} Ray;

// The point is inside the cell.
Ray ray_start(const Map *map, Cell cell, vec2s point, vec2s direction);
// Returns false, and stays, at a closed side.
bool ray_step(Ray *ray, const Space *space, Topology topology);

static inline vec2s ray_point(const Ray *ray, float distance) {
    return add2(ray->line.origin, scale2(ray->line.forward, distance));
}

enum { RETRO_SIZE = 160, RETRO_HORIZON = 62, RETRO_LIFETIME_CELLS = 26 };

// The colours run from darkest to lightest.
typedef enum { RETRO_PAPER, RETRO_SHADE, RETRO_STONE, RETRO_INK, RETRO_COLOURS } RetroColour;

// Starts as {0}, and is for one scene.
typedef struct {
    // Rows run from the top.
    uint8_t pixels[RETRO_SIZE][RETRO_SIZE];
    Balls balls;
} Retro;

void retro_draw(Retro *retro, const Scene *scene);
void retro_free(Retro *retro);

typedef struct {
    Retro retro;
    Target picture;
} RetroView;

void retro_view_init(RetroView *view, Gpu *gpu);
void retro_view_free(RetroView *view);
void retro_view_draw(RetroView *view, Gpu *gpu, const Scene *scene, const Target *screen);
