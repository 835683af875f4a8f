#include "platform/fonts.h"

#include "base/alloc.h"
#include "system/text.h"

#include <pango/pangocairo.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 384 };

struct Fonts {
    Gpu *gpu;
    PangoLayout *layout;
    Line lines[MOST_LINES];
    int64_t uses;
};

Fonts *fonts_create(Gpu *gpu, Error *error) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    // The texture is tinted and has one alpha, so coloured edges would be wrong.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    Fonts *fonts = alloc_zeroed(1, sizeof *fonts);
    fonts->gpu = gpu;
    fonts->layout = pango_layout_new(context);
    g_object_unref(context);
    // The game's own sentences run left to right, even when they start with a name that does not.
    pango_layout_set_auto_dir(fonts->layout, false);
    fonts_line(fonts, "A", 12, false);
    if (pango_layout_get_unknown_glyphs_count(fonts->layout) > 0) {
        error_format(error, "no usable font is installed; on Debian, install fonts-dejavu-core");
        fonts_destroy(fonts);
        return NULL;
    }
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    for (int i = 0; i < MOST_LINES; i++) {
        glDeleteTextures(1, &fonts->lines[i].texture);
    }
    g_object_unref(fonts->layout);
    free(fonts);
}

// Cairo's pixels are ARGB words, multiplied by their alpha.
static void convert_to_rgba(uint32_t *pixels, int count) {
    for (uint32_t *pixel = pixels; pixel < pixels + count; pixel++) {
        uint32_t alpha = *pixel >> 24;
        uint8_t rgba[] = {255, 255, 255, (uint8_t)alpha};
        for (int i = 0; i < 3 && alpha; i++) {
            rgba[i] = (uint8_t)MIN((*pixel >> (16 - 8 * i) & 255) * 255 / alpha, 255);
        }
        memcpy(pixel, rgba, sizeof rgba);
    }
}

static void render_line(Fonts *fonts, Line *line) {
    char printable[LINE_CAPACITY];
    text_copy_printable(printable, sizeof printable, line->text);
    PangoFontDescription *font =
        pango_font_description_from_string(line->bold ? "Sans Bold" : "Sans");
    pango_font_description_set_absolute_size(font, line->pixels * PANGO_SCALE);
    pango_layout_set_font_description(fonts->layout, font);
    pango_font_description_free(font);
    pango_layout_set_text(fonts->layout, printable, -1);
    pango_layout_get_pixel_size(fonts->layout, &line->width, &line->height);
    if (line->width == 0) {
        return;
    }
    uint32_t *pixels = alloc_zeroed((size_t)line->width * (size_t)line->height, sizeof *pixels);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (uint8_t *)pixels, CAIRO_FORMAT_ARGB32, line->width, line->height, 4 * line->width);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    pango_cairo_show_layout(cairo, fonts->layout);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    convert_to_rgba(pixels, line->width * line->height);
    line->texture =
        gpu_make_texture(fonts->gpu, UNIT_IMAGE, line->width, line->height, 4, (uint8_t *)pixels);
    free(pixels);
}

const Line *fonts_line(Fonts *fonts, const char *text, int pixels, bool bold) {
    Line *oldest = fonts->lines;
    for (Line *line = fonts->lines; line < fonts->lines + MOST_LINES; line++) {
        if (line->pixels == pixels && line->bold == bold &&
            strncmp(line->text, text, LINE_CAPACITY - 1) == 0) {
            line->last_used = ++fonts->uses;
            return line;
        }
        oldest = line->last_used < oldest->last_used ? line : oldest;
    }
    glDeleteTextures(1, &oldest->texture);
    *oldest = (Line){.pixels = pixels, .bold = bold, .last_used = ++fonts->uses};
    snprintf(oldest->text, sizeof oldest->text, "%s", text);
    render_line(fonts, oldest);
    return oldest;
}
