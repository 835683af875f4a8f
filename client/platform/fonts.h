// System fonts, and lines of text as textures. A line is rendered once, and kept while it is used.
#pragma once

#include "render/gpu.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

enum { MOST_LINES = 384, MOST_FACES = 16, LINE_CAPACITY = 512 };

typedef struct {
    char text[LINE_CAPACITY];
    int pixels;
    bool bold;
    GLuint texture;
    int width;
    int height;
    int64_t last_used;
} Line;

typedef struct {
    const FcPattern *pattern;
    TTF_Font *font;
} Face;

typedef struct {
    Gpu *gpu;
    FcConfig *config;
    // The installed fonts, best first, for regular and for bold text.
    FcFontSet *candidates[2];
    Face faces[MOST_FACES];
    int face_count;
    Line lines[MOST_LINES];
    int64_t uses;
} Fonts;

// NULL when the system has no font.
Fonts *fonts_create(Gpu *gpu, Error *error);
void fonts_destroy(Fonts *fonts);

// White text, in the best font that has all its characters. An empty line has no texture.
const Line *fonts_line(Fonts *fonts, const char *text, int pixels, bool bold);
