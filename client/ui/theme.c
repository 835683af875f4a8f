#include "ui/theme.h"

void cut_crease(Canvas *canvas, Box *space) {
    Box line = cut_top(space, 1 / canvas->pixels_per_unit, GAP);
    canvas_edged_box(canvas, line, 0, CREASE, 0, CREASE);
}

void cut_heading(Canvas *canvas, Box *space, const char *text) {
    canvas_wrapped(canvas, space, in_bold(plain_text()), 0.5f * GAP, text);
    cut_crease(canvas, space);
}

void cut_paragraph(Canvas *canvas, Box *space, TextStyle style, const char *text) {
    if (text[0]) {
        canvas_wrapped(canvas, space, style, GAP, text);
    }
}

void cut_top_label(Canvas *canvas, Box *space, TextStyle style, const char *text) {
    float height = canvas_label_height(canvas, space->width, style, text);
    canvas_label(canvas, cut_top(space, height, 0), style, "%s", text);
}

void cut_bottom_label(Canvas *canvas, Box *space, TextStyle style, const char *text) {
    float height = canvas_label_height(canvas, space->width, style, text);
    canvas_label(canvas, cut_bottom(space, height, 0), style, "%s", text);
}

void cut_right_label(Canvas *canvas, Box *row, TextStyle style, const char *text) {
    if (text[0]) {
        float width = fminf(canvas_text_width(canvas, style, text), 0.6f * row->width);
        canvas_label(canvas, cut_right(row, width, GAP), style, "%s", text);
    }
}
