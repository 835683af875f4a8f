// What every view draws with: the meshes, textures and buffers of the things in one scene.
#pragma once

#include "render/blocks.h"
#include "render/flat_maps.h"
#include "render/models.h"

// Borrows the Gpu, and stays at one address.
typedef struct {
    Gpu *gpu;
    Quality quality;
    GLuint view_buffer;
    GLuint tile_texture;
    GLuint cell_texture;
    // The closing whose stages are in that.
    Tick zone_started;
    Culling culling;
    Mesh sky;
    Blocks blocks;
    Tubes tubes;
    Food food;
    Models models;
    FlatMaps flat_maps;
} SceneResources;

void scene_resources_init(SceneResources *resources, Gpu *gpu, const Scene *scene, Quality quality);
void scene_resources_free(SceneResources *resources);

// Catches up with the scene, binds the textures and draws the flat maps.
void scene_resources_update(SceneResources *resources, const Scene *scene, float aspect);

// Fills what is still at the far plane. Needs depth writes off, and leaves blending on.
void scene_resources_draw_sky(const SceneResources *resources);
// Needs PROGRAM_SPARKS in use.
void scene_resources_draw_burst(const SceneResources *resources, const Burst *burst);
