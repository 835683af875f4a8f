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
    // `cell_texture` has the stages of the closing zone that started on this tick.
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

// The things that are drawn one at a time. Sparks and ghosts need blending.
typedef enum { LAYER_MODELS, LAYER_SPARKS, LAYER_GHOSTS } Layer;

// How a view places a thing: gets ready to draw its next image, or returns false when there are no
// more. `cursor` starts as 0 for each thing.
typedef bool (*NextImage)(const void *view, const Thing *thing, int *cursor);

void scene_resources_draw_layer(SceneResources *resources, const Scene *scene, Layer layer,
                                NextImage next_image, const void *view);
