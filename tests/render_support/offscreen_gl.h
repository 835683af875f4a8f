// An OpenGL context and a small picture to draw in.
#pragma once

#include "platform/window.h"
#include "scene_support/scene_fixture.h"
#include "views/renderer.h"

enum {
    PICTURE_WIDTH = 320,
    PICTURE_HEIGHT = 180,
    PICTURE_BYTES = 4 * PICTURE_WIDTH * PICTURE_HEIGHT
};

typedef struct {
    Window window;
    Gpu gpu;
    Target target;
} OffscreenGl;

void open_offscreen_gl(OffscreenGl *gl);
// Opens it on OpenGL ES 3.0, which WebGL 2 is made from.
void open_offscreen_gles(OffscreenGl *gl);
// Fails the test if OpenGL has reported an error.
void close_offscreen_gl(OffscreenGl *gl);

// Draws the scene and reads it back, as RGBA from the bottom row up.
void draw_and_read(OffscreenGl *gl, Renderer *renderer, const Scene *scene, uint8_t *pixels);
// The share of channels that differ enough to notice.
double changed_share(const uint8_t *first, const uint8_t *second);

// What the depth buffer shows where `position` would be. Both are in the space that `to_clip`
// takes.
vec3s offscreen_gl_seen_towards(mat4s to_clip, vec3s position);
