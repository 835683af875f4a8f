#include "platform/fonts.h"

#include "base/alloc.h"
#include "platform/scripts.h"
#include "system/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A line's text decides which set it is kept in, so only that set is searched.
enum { SETS = 64, LINES_IN_SET = 24 };

struct Fonts {
    Gpu *gpu;
    TextPainter *painter;
    Line lines[SETS][LINES_IN_SET];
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
    for (int set = 0; set < SETS; set++) {
        for (int i = 0; i < LINES_IN_SET; i++) {
            glDeleteTextures(1, &fonts->lines[set][i].texture);
        }
    }
    text_painter_destroy(fonts->painter);
    free(fonts);
}

static Line *set_for(Fonts *fonts, const char *text, int pixels) {
    uint32_t hash = (uint32_t)pixels;
    for (const char *letter = text; *letter; letter++) {
        hash = 31 * hash + (uint8_t)*letter;
    }
    return fonts->lines[(hash ^ hash >> 11) % SETS];
}

// The marks of direction can make text of one-letter words five times as long.
typedef struct {
    char text[5 * LINE_CAPACITY];
} PaintedText;

static PaintedText painted_text_of(const Line *line) {
    PaintedText painted;
    text_copy_printable(painted.text, LINE_CAPACITY, line->text);
    if (script_runs_leftwards(painted.text, line->language->is_right_to_left)) {
        script_mark_leftwards(painted.text, sizeof painted.text, text_of("%s", painted.text).text);
    }
    return painted;
}

static Line *find_line(Fonts *fonts, const Language *language, const char *text, int pixels,
                       bool bold) {
    Line *set = set_for(fonts, text, pixels);
    Line *oldest = set;
    for (Line *line = set; line < set + LINES_IN_SET; line++) {
        if (line->pixels == pixels && line->bold == bold && line->language == language &&
            strncmp(line->text, text, LINE_CAPACITY - 1) == 0) {
            line->last_used = ++fonts->uses;
            return line;
        }
        if (line->last_used < oldest->last_used) {
            oldest = line;
        }
    }
    glDeleteTextures(1, &oldest->texture);
    *oldest =
        (Line){.pixels = pixels, .bold = bold, .language = language, .last_used = ++fonts->uses};
    snprintf(oldest->text, sizeof oldest->text, "%s", text);
    text_painter_measure(fonts->painter, painted_text_of(oldest).text, oldest);
    return oldest;
}

const Line *fonts_line(Fonts *fonts, const Language *language, const char *text, int pixels,
                       bool bold) {
    return find_line(fonts, language, text, pixels, bold);
}

GLuint fonts_texture(Fonts *fonts, const Line *measured) {
    Line *line =
        find_line(fonts, measured->language, measured->text, measured->pixels, measured->bold);
    if (!line->texture && line->width > 0) {
        text_painter_paint(fonts->painter, fonts->gpu, painted_text_of(line).text, line);
    }
    return line->texture;
}
