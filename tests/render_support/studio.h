// An OpenGL context and a small picture to draw in.
#pragma once

#include "app/window.h"
#include "render/renderer.h"
#include "scene_support/rig.h"

enum { PICTURE_WIDTH = 320, PICTURE_HEIGHT = 180 };

typedef struct {
    Window window;
    Gpu gpu;
    Target target;
} Studio;

void open_studio(Studio *studio);
// Fails the test if OpenGL has reported an error.
void close_studio(Studio *studio);

// What the depth buffer shows where `position` would be. Both are in the space that `to_clip`
// takes.
vec3s studio_seen_towards(mat4s to_clip, vec3s position);
