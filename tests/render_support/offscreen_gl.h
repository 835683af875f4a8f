// An OpenGL context and a small picture to draw in.
#pragma once

#include "platform/window.h"
#include "scene_support/scene_fixture.h"
#include "views/renderer.h"

enum { PICTURE_WIDTH = 320, PICTURE_HEIGHT = 180 };

typedef struct {
    Window window;
    Gpu gpu;
    Target target;
} OffscreenGl;

void open_offscreen_gl(OffscreenGl *gl);
// Fails the test if OpenGL has reported an error.
void close_offscreen_gl(OffscreenGl *gl);

// What the depth buffer shows where `position` would be. Both are in the space that `to_clip`
// takes.
vec3s offscreen_gl_seen_towards(mat4s to_clip, vec3s position);
