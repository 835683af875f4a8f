// Lines of text as textures. A line is rendered once, and kept while it is used.
#pragma once

#include "platform/text_painter.h"

typedef struct Fonts Fonts;

// Returns NULL when the system has no font.
Fonts *fonts_create(Gpu *gpu, Error *error);
void fonts_destroy(Fonts *fonts);

// The text is white, and each letter is from a system font that has it. An empty line has no
// texture.
const Line *fonts_line(Fonts *fonts, const char *text, int pixels, bool bold);
