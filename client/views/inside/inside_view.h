// The unfolded and first-person views, which differ only in where the camera is.
#pragma once

#include "cave/cave_view.h"
#include "inside/ground.h"
#include "inside/visible_items.h"
#include "inside/wall_screens.h"

// Starts as {0}, and stays at one address.
typedef struct {
    InsideMap inside_map;
    // This is the player's frame, after each picture.
    InsideFrame inside_frame;
    GLuint pane_buffer;
    Ground ground;
    VisibleItems items;
    WallScreens screens;
    CaveView cave;
} InsideView;

void inside_view_init(InsideView *view, Gpu *gpu, const Scene *scene);
void inside_view_free(InsideView *view);
void inside_view_draw(InsideView *view, SceneResources *resources, const Scene *scene,
                      const Target *picture);
