#include "platform/text_painter.h"

#include "base/alloc.h"

#include <pango/pangocairo.h>
#include <stdlib.h>
#include <string.h>

struct TextPainter {
    PangoLayout *layout;
};

bool text_painter_create(TextPainter **painter, Error *error) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    // The texture is tinted and has one alpha, so coloured edges would be wrong.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    // The text has marks for its direction, since a sentence may start with a name in any script.
    pango_layout_set_auto_dir(layout, false);
    pango_layout_set_text(layout, "A", -1);
    if (pango_layout_get_unknown_glyphs_count(layout) > 0) {
        g_object_unref(layout);
        return FAIL(error, "no usable font is installed; on Debian, install fonts-dejavu-core");
    }
    *painter = alloc_zeroed(1, sizeof **painter);
    (*painter)->layout = layout;
    return true;
}

void text_painter_destroy(TextPainter *painter) {
    g_object_unref(painter->layout);
    free(painter);
}

// Cairo's pixels are ARGB words, multiplied by their alpha.
static void convert_to_rgba(uint32_t *pixels, int count) {
    for (uint32_t *pixel = pixels; pixel < pixels + count; pixel++) {
        uint32_t alpha = *pixel >> 24;
        uint8_t rgba[] = {255, 255, 255, (uint8_t)alpha};
        if (alpha > 0) {
            for (int i = 0; i < 3; i++) {
                rgba[i] = (uint8_t)MIN((*pixel >> (16 - 8 * i) & 255) * 255 / alpha, 255);
            }
        }
        memcpy(pixel, rgba, sizeof rgba);
    }
}

void text_painter_measure(TextPainter *painter, const char *printable, Line *line) {
    pango_context_set_language(pango_layout_get_context(painter->layout),
                               pango_language_from_string(line->language->code));
    PangoFontDescription *font =
        pango_font_description_from_string(line->bold ? "Sans Bold" : "Sans");
    pango_font_description_set_absolute_size(font, line->pixels * PANGO_SCALE);
    pango_layout_set_font_description(painter->layout, font);
    pango_font_description_free(font);
    pango_layout_set_text(painter->layout, printable, -1);
    PangoRectangle ink;
    PangoRectangle extent;
    pango_layout_get_pixel_extents(painter->layout, &ink, &extent);
    // Letters with marks can reach beyond their line. It then grows at both sides, and so keeps its
    // middle. Its size is limited, since marks can be stacked without end.
    int excess = MAX(-ink.y, ink.y + ink.height - extent.height);
    line->width = extent.width;
    line->height = extent.height + 2 * CLAMP(excess, 0, line->pixels / 2);
    line->lacks_glyph = pango_layout_get_unknown_glyphs_count(painter->layout) > 0;
}

void text_painter_paint(TextPainter *painter, Gpu *gpu, const char *printable, Line *line) {
    text_painter_measure(painter, printable, line);
    uint32_t *pixels = alloc_zeroed((size_t)line->width * (size_t)line->height, sizeof *pixels);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (uint8_t *)pixels, CAIRO_FORMAT_ARGB32, line->width, line->height, 4 * line->width);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    int text_height = 0;
    pango_layout_get_pixel_size(painter->layout, NULL, &text_height);
    cairo_move_to(cairo, 0, 0.5 * (line->height - text_height));
    pango_cairo_show_layout(cairo, painter->layout);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    convert_to_rgba(pixels, line->width * line->height);
    line->texture =
        gpu_make_texture(gpu, UNIT_IMAGE, line->width, line->height, 4, (uint8_t *)pixels);
    free(pixels);
}
