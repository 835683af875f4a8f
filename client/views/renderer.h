// Draws a scene, in whichever view it has.
#pragma once

#include "inside/inside_view.h"
#include "retro/retro_view.h"
#include "surface/surface_view.h"

// Made for one scene. Borrows the Gpu.
typedef struct {
    SceneResources resources;
    SurfaceView surface;
    InsideView inside;
    RetroView retro;
    // Where the world is drawn, and where its samples are merged, when that is not the window.
    Target picture;
    Target resolved;
} Renderer;

Renderer *renderer_create(Gpu *gpu, const Scene *scene, Quality quality);
void renderer_destroy(Renderer *renderer);

// Leaves `screen` bound.
void renderer_draw(Renderer *renderer, const Scene *scene, const Target *screen);
