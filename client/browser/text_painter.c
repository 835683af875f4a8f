#include "platform/text_painter.h"

#include "browser/imports.h"

bool text_painter_create(TextPainter **painter, Error *error) {
    (void)error;
    *painter = NULL;
    return true;
}

void text_painter_destroy(TextPainter *painter) {
    (void)painter;
}

void text_painter_measure(TextPainter *painter, const char *printable, Line *line) {
    (void)painter;
    int size[2];
    page_paint_text(printable, line->pixels, line->bold, line->language->code, size);
    line->width = size[0];
    line->height = size[1];
}

// The page measures a line by painting it, and keeps only the latest.
void text_painter_paint(TextPainter *painter, Gpu *gpu, const char *printable, Line *line) {
    text_painter_measure(painter, printable, line);
    line->texture = gpu_make_texture(gpu, UNIT_IMAGE, 1, 1, 4, NULL);
    page_upload_text();
}
