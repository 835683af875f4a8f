// The map on its plane, sphere, torus, Klein bottle or Boy's surface.
#pragma once

#include "render/scene_resources.h"

typedef struct {
    // Each is one district.
    Mesh floor;
    Mesh far_floor;
    // Crates, doors and targets are gathered afresh for each picture.
    BlockList pieces;
    GLuint piece_buffer;
} SurfaceView;

void surface_view_init(SurfaceView *view, const SceneResources *resources, const Scene *scene);
void surface_view_free(SurfaceView *view);
void surface_view_draw(SurfaceView *view, SceneResources *resources, const Scene *scene,
                       const Target *picture);

// Straight after surface_view_draw, this draws the same picture again, with each pixel holding its
// cell plus one, lowest byte first.
void surface_view_draw_cell_numbers(SurfaceView *view, SceneResources *resources,
                                    const Scene *scene, const Target *picture);
