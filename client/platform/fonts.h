// Lines of text as textures. A line is rendered once, and kept while it is used.
#pragma once

#include "platform/text_painter.h"

typedef struct Fonts Fonts;

// Returns NULL when the system has no font.
Fonts *fonts_create(Gpu *gpu, Error *error);
void fonts_destroy(Fonts *fonts);

// Measures a line, and paints nothing. Each letter is from a system font that has it.
const Line *fonts_line(Fonts *fonts, const Language *language, const char *text, int pixels,
                       bool bold);
// The text is white. An empty line has no texture.
GLuint fonts_texture(Fonts *fonts, const Line *measured);
