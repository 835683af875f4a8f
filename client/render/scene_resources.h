// What every view draws with: the meshes, textures and buffers of the things in one scene.
#pragma once

#include "render/blocks.h"
#include "render/flat_maps.h"
#include "render/fold_inset.h"
#include "render/model.h"

// Borrows the Gpu, and stays at one address.
typedef struct {
    Gpu *gpu;
    Quality quality;
    GLuint view_buffer;
    GLuint cell_texture;
    // `cell_texture` has the stages of the closing zone that started on this tick.
    Tick zone_started;
    Culling culling;
    Blocks blocks;
    Tubes tubes;
    Food food;
    ModelMeshes meshes;
    FoldInset fold_inset;
    FlatMaps flat_maps;
} SceneResources;

void scene_resources_init(SceneResources *resources, Gpu *gpu, const Scene *scene, Quality quality);
void scene_resources_free(SceneResources *resources);

// Catches up with the scene, binds the textures, and draws the flat maps and any fold's inset.
void scene_resources_update(SceneResources *resources, const Scene *scene, float aspect);

// Returns the picture for the minimap's place: the flat map, or the inset while it is shown.
GLuint scene_resources_minimap(const SceneResources *resources, const Scene *scene);

// The things that are drawn one at a time. Ghosts, and the arrow that is drawn with them, need
// blending.
typedef enum { LAYER_MODELS, LAYER_CONFETTI, LAYER_GHOSTS } Layer;

// How a view places a thing: gets ready to draw its next image, or returns false when there are no
// more. `cursor` starts as 0 for each thing.
typedef bool (*NextImage)(const void *view, const Thing *thing, int *cursor);

void scene_resources_draw_layer(SceneResources *resources, const Scene *scene, Layer layer,
                                NextImage next_image, const void *view);
