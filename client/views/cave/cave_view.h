// A cave's rock on the GPU, and the spring that keeps the camera off it.
#pragma once

#include "cave/cave.h"
#include "cave/marching_cubes.h"
#include "panes/inside_frame.h"
#include "panes/pane_block.h"
#include "render/mesh.h"

// A spring starts as {0}. Its vectors are in the axes of a mount's focus.
typedef struct {
    vec3s push;
    vec3s velocity;
} Spring;

// Returns the mount, pushed along the field's normal while it is near or in the rock.
Mount spring_apply(Spring *spring, const Rock *rock, const MapPose *viewer, Mount mount,
                   float seconds);

// On a map with no field, all of these do nothing.
typedef struct {
    Cave *cave;
    Mesh mesh;
    Chunk chunks[MOST_CHUNKS];
    Spring spring;
    double last_clock;
} CaveView;

void cave_view_init(CaveView *view, Gpu *gpu, const InsideMap *inside_map);
void cave_view_free(CaveView *view);

Mount cave_view_push_camera(CaveView *view, const Scene *scene, Mount mount);
// Swaps in a new mesh, if one is ready.
void cave_view_update(CaveView *view, Gpu *gpu, const Scene *scene, float sight);
void cave_view_draw(const CaveView *view, const PanePass *pass);
