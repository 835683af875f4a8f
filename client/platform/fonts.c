#include "platform/fonts.h"

#include "base/alloc.h"
#include "system/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 384 };

struct Fonts {
    Gpu *gpu;
    TextPainter *painter;
    Line lines[MOST_LINES];
    int64_t uses;
};

Fonts *fonts_create(Gpu *gpu, Error *error) {
    TextPainter *painter = NULL;
    if (!text_painter_create(&painter, error)) {
        return NULL;
    }
    Fonts *fonts = alloc_zeroed(1, sizeof *fonts);
    fonts->gpu = gpu;
    fonts->painter = painter;
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    for (int i = 0; i < MOST_LINES; i++) {
        glDeleteTextures(1, &fonts->lines[i].texture);
    }
    text_painter_destroy(fonts->painter);
    free(fonts);
}

const Line *fonts_line(Fonts *fonts, const char *text, int pixels, bool bold) {
    Line *oldest = fonts->lines;
    for (Line *line = fonts->lines; line < fonts->lines + MOST_LINES; line++) {
        if (line->pixels == pixels && line->bold == bold &&
            strncmp(line->text, text, LINE_CAPACITY - 1) == 0) {
            line->last_used = ++fonts->uses;
            return line;
        }
        if (line->last_used < oldest->last_used) {
            oldest = line;
        }
    }
    glDeleteTextures(1, &oldest->texture);
    *oldest = (Line){.pixels = pixels, .bold = bold, .last_used = ++fonts->uses};
    snprintf(oldest->text, sizeof oldest->text, "%s", text);
    char printable[LINE_CAPACITY];
    text_copy_printable(printable, sizeof printable, oldest->text);
    text_painter_paint(fonts->painter, fonts->gpu, printable, oldest);
    return oldest;
}
