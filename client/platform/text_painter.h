// Turning a line of text into a texture, with the system's fonts. A browser has another
// implementation.
#pragma once

#include "platform/fonts.h"

typedef struct TextPainter TextPainter;

bool text_painter_create(TextPainter **painter, Error *error);
void text_painter_destroy(TextPainter *painter);
// Gives the line its size and texture, in the style that it already has.
void text_painter_paint(TextPainter *painter, Gpu *gpu, const char *printable, Line *line);
