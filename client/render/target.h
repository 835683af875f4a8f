// Somewhere to draw other than the window.
#pragma once

#include "render/gpu.h"

// Starts as {0}.
typedef struct {
    GLuint framebuffer;
    // A flat target has a texture, and a deep one has the two renderbuffers.
    GLuint texture;
    GLuint colour;
    GLuint depth;
    int width;
    int height;
} Target;

Target target_flat(Gpu *gpu, TextureUnit unit, int width, int height);
Target target_deep(int width, int height, int samples);
void target_free(Target *target);

// Draws into all of it from now on.
void target_bind(const Target *target);
// Binds and clears a deep target, and sets it up for solid things. The colour is linear.
void target_begin(const Target *target, vec3s colour);
// Stretches the picture over the other. A multisampled one must be of the same size.
void target_copy(const Target *from, const Target *to);
