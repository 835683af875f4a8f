// The surface view: draws a scene.
#pragma once

#include "render/blocks.h"
#include "render/figures.h"
#include "render/flat_maps.h"

// Made for one scene. Borrows the Gpu.
typedef struct {
    Gpu *gpu;
    Quality quality;
    GLuint view_buffer;
    GLuint tile_texture;
    GLuint skin_texture;
    GLuint cell_texture;
    GLuint walk_texture;
    int walk_version;
    Mesh floor;
    Mesh sky;
    Blocks blocks;
    Tubes tubes;
    Food food;
    Figures figures;
    FlatMaps flat_maps;
    // Where the world is drawn, and where its samples are merged, when that is not the window.
    Target picture;
    Target resolved;
} Renderer;

Renderer *renderer_create(Gpu *gpu, const Scene *scene, Quality quality);
void renderer_destroy(Renderer *renderer);

// Leaves `screen` bound. It has a depth buffer.
void renderer_draw(Renderer *renderer, const Scene *scene, const Target *screen);
