// The menus' one spacing and one scale of type.
#pragma once

#include "ui/canvas.h"

// A gap is between two things that belong together, and a wide gap is between two groups.
enum { GAP = 8, WIDE_GAP = 20, CORNER_RADIUS = 6 };

static inline TextStyle title_text(void) {
    return (TextStyle){.size = 24, .colour = INK, .bold = true};
}

static inline TextStyle large_text(void) {
    return (TextStyle){.size = 19, .colour = INK, .bold = true};
}

static inline TextStyle plain_text(void) {
    return (TextStyle){.size = 15, .colour = INK};
}

static inline TextStyle small_text(void) {
    return (TextStyle){.size = 13, .colour = FAINT_INK};
}

static inline TextStyle in_bold(TextStyle style) {
    style.bold = true;
    return style;
}

static inline TextStyle in_colour(TextStyle style, vec4s colour) {
    style.colour = colour;
    return style;
}

static inline TextStyle centred(TextStyle style) {
    style.align = ALIGN_CENTRE;
    return style;
}

// Each draws the text, and cuts the room that it took off one side of the space, with a gap.
void cut_heading(Canvas *canvas, Box *space, const char *text);
// Empty text takes no room.
void cut_paragraph(Canvas *canvas, Box *space, TextStyle style, const char *text);
// These two leave no gap, and take more rows only for a label that is too long for smaller letters.
void cut_top_label(Canvas *canvas, Box *space, TextStyle style, const char *text);
void cut_bottom_label(Canvas *canvas, Box *space, TextStyle style, const char *text);
// The text takes at most three fifths of the row.
void cut_right_label(Canvas *canvas, Box *row, TextStyle style, const char *text);

// Cuts a hairline off the top of the space, followed by a gap.
void cut_crease(Canvas *canvas, Box *space);
