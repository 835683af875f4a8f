// What every view draws with: the meshes, textures and buffers of the things in one scene.
#pragma once

#include "render/blocks.h"
#include "render/figures.h"
#include "render/flat_maps.h"

// Borrows the Gpu, and stays at one address.
typedef struct {
    Gpu *gpu;
    Quality quality;
    GLuint view_buffer;
    GLuint tile_texture;
    GLuint cell_texture;
    // The closing whose stages are in that.
    Tick closing_started;
    Horizon horizon;
    Mesh sky;
    Blocks blocks;
    Tubes tubes;
    Food food;
    Figures figures;
    FlatMaps flat_maps;
} Props;

void props_init(Props *props, Gpu *gpu, const Scene *scene, Quality quality);
void props_free(Props *props);

// Catches up with the scene, binds the textures and draws the flat maps.
void props_update(Props *props, const Scene *scene, float aspect);

// Fills what is still at the far plane. Needs depth writes off, and leaves blending on.
void props_draw_sky(const Props *props);
// Needs PROGRAM_SPARKS in use.
void props_draw_burst(const Props *props, const Burst *burst);
