// The map on its plane, sphere, torus, Klein bottle or Boy's surface.
#pragma once

#include "render/scene_resources.h"

typedef struct {
    // Each is one district.
    Mesh floor;
    Mesh far_floor;
    GLuint walk_texture;
    int walk_version;
    // A quest's crates, doors and targets, gathered afresh for each picture.
    BlockList pieces;
    GLuint piece_buffer;
} SurfaceView;

void surface_view_init(SurfaceView *view, const SceneResources *resources, const Scene *scene);
void surface_view_free(SurfaceView *view);
void surface_view_draw(SurfaceView *view, SceneResources *resources, const Scene *scene,
                       const Target *picture);
