// The scene's land, one texel a cell. Only the rows that change are uploaded.
#pragma once

#include "render/gpu.h"
#include "scene/scene.h"

typedef struct {
    GLuint texture;
    // The last of the paint's updates that it has.
    int updates;
} LandTexture;

// Leaves it bound. It starts as {0}, and does nothing in a match without land.
void land_texture_update(LandTexture *land, Gpu *gpu, const Scene *scene);
void land_texture_free(LandTexture *land);
