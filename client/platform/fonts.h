// Lines of text as textures. A line is rendered once, and kept while it is used.
#pragma once

#include "render/gpu.h"

enum { LINE_CAPACITY = 512 };

typedef struct {
    char text[LINE_CAPACITY];
    int pixels;
    bool bold;
    GLuint texture;
    int width;
    int height;
    int64_t last_used;
} Line;

typedef struct Fonts Fonts;

// NULL when the system has no font.
Fonts *fonts_create(Gpu *gpu, Error *error);
void fonts_destroy(Fonts *fonts);

// White text, with each letter from a system font that has it. An empty line has no texture.
const Line *fonts_line(Fonts *fonts, const char *text, int pixels, bool bold);
