// Draws a scene, in whichever view it has.
#pragma once

#include "inside/inside_view.h"
#include "retro/retro_view.h"
#include "surface/sight.h"

// A renderer is made for one scene, and borrows the Gpu.
typedef struct {
    SceneResources resources;
    SurfaceView surface;
    InsideView inside;
    RetroView retro;
    // Unless it goes straight to the window, the world is drawn in `picture`, and its samples are
    // merged in `resolved`.
    Target picture;
    Target resolved;
    Target cell_numbers;
} Renderer;

Renderer *renderer_create(Gpu *gpu, const Scene *scene, Quality quality);
void renderer_destroy(Renderer *renderer);

// Leaves `screen` bound.
void renderer_draw(Renderer *renderer, const Scene *scene, const Target *screen);

// Straight after that, counts the picture if it is one in which sight can be measured.
void renderer_measure_sight(Renderer *renderer, const Scene *scene, const Target *screen,
                            SightCounts *counts);
