// Turning a line of text into a texture, with the system's fonts. A browser has another
// implementation.
#pragma once

#include "platform/language.h"
#include "render/gpu.h"

enum { LINE_CAPACITY = 512 };

typedef struct {
    char text[LINE_CAPACITY];
    int pixels;
    bool bold;
    // Japanese and Chinese have different forms of the same characters.
    const Language *language;
    // No font has one of its letters. A browser cannot tell.
    bool lacks_glyph;
    GLuint texture;
    int width;
    int height;
    int64_t last_used;
} Line;

typedef struct TextPainter TextPainter;

bool text_painter_create(TextPainter **painter, Error *error);
void text_painter_destroy(TextPainter *painter);
// Gives the line its size, in the style that it already has.
void text_painter_measure(TextPainter *painter, const char *printable, Line *line);
// Gives a line that is not empty its texture too.
void text_painter_paint(TextPainter *painter, Gpu *gpu, const char *printable, Line *line);
