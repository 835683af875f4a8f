// Somewhere to draw other than the window.
#pragma once

#include "render/gpu.h"

// Starts as {0}.
typedef struct {
    GLuint framebuffer;
    // The colours are in the texture, unless they are multisampled. Only a deep target has depth.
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
// Both are of one size. This merges the samples of a multisampled one.
void target_copy(const Target *from, const Target *to);
// Copies into the part of `to` whose top left is at that pixel.
void target_place(const Target *from, const Target *to, int x, int y);
// Returns RGBA from the bottom row up, for the caller to free. It is not multisampled.
uint8_t *target_read(const Target *target);
// `from` has a texture.
void target_stretch(Gpu *gpu, const Target *from, const Target *to);
