// Fitting, wrapping and drawing the canvas's text.
#include "base/numbers.h"
#include "platform/scripts.h"
#include "ui/canvas.h"

#include <stdarg.h>
#include <string.h>

// This leaves room for an ellipsis.
enum { MOST_ROW_BYTES = LINE_CAPACITY - 8 };
// The rows of one label are this many times their size apart.
static const float LABEL_LEADING = 1.2f;

static const Line *whole_line(Canvas *canvas, TextStyle style, const char *text) {
    int pixels = max_int(6, (int)lrintf(style.size * canvas->pixels_per_unit));
    return fonts_line(canvas->fonts, canvas->language, text, pixels, style.bold);
}

static float whole_width(Canvas *canvas, TextStyle style, const char *text) {
    return (float)whole_line(canvas, style, text)->width / canvas->pixels_per_unit;
}

// How many bytes of the text fit in the style's width with `ending` after them. Writes that to
// `out`.
static int fit(Canvas *canvas, TextStyle style, const char *text, const char *ending,
               char out[LINE_CAPACITY]) {
    float most_pixels = style.most_width * canvas->pixels_per_unit;
    int kept = (int)strlen(text);
    if (kept > MOST_ROW_BYTES) {
        kept = script_cluster_start(text, MOST_ROW_BYTES);
    }
    snprintf(out, LINE_CAPACITY, "%.*s", kept, text);
    float width = (float)whole_line(canvas, style, out)->width;
    while (most_pixels > 0 && width > most_pixels && kept > 0) {
        kept =
            script_cluster_start(text, min_int(kept - 1, (int)((float)kept * most_pixels / width)));
        snprintf(out, LINE_CAPACITY, "%.*s%s", kept, text, ending);
        width = (float)whole_line(canvas, style, out)->width;
    }
    return kept;
}

Text canvas_shortened(Canvas *canvas, TextStyle style, const char *text) {
    Text shortened;
    _Static_assert(sizeof shortened.text >= LINE_CAPACITY, "a Text must hold a whole line");
    fit(canvas, style, text, "…", shortened.text);
    return shortened;
}

static const Line *fitting_line(Canvas *canvas, TextStyle style, const char *text) {
    return whole_line(canvas, style, canvas_shortened(canvas, style, text).text);
}

float canvas_text_width(Canvas *canvas, TextStyle style, const char *text) {
    return (float)fitting_line(canvas, style, text)->width / canvas->pixels_per_unit;
}

// Returns a style in which the text fits the width. Smaller letters read better than a word cut
// short, so they lose up to a fifth of their size first.
static TextStyle shrunk(Canvas *canvas, TextStyle style, const char *text, float width) {
    float least_size = 0.8f * style.size;
    if (style.most_width <= 0 || style.most_width > width) {
        style.most_width = fmaxf(width, 1);
    }
    while (style.size > least_size && whole_width(canvas, style, text) > style.most_width) {
        style.size -= 1;
    }
    return style;
}

static float room_for_text(const Canvas *canvas, vec2s at, Align align) {
    Box box = canvas->clip;
    float left = at.x - box.x;
    float right = box.x + box.width - at.x;
    if (align == ALIGN_CENTRE) {
        return 2 * fminf(left, right);
    }
    return align == ALIGN_LEFT ? right : left;
}

// Text stays sharp only on whole pixels.
static Box box_of_line(const Canvas *canvas, const Line *line, vec2s at, Align align) {
    float scale = canvas->pixels_per_unit;
    return (Box){roundf(at.x * scale - 0.5f * (float)(align * line->width)) / scale,
                 roundf(at.y * scale - 0.5f * (float)line->height) / scale,
                 (float)line->width / scale, (float)line->height / scale};
}

static float draw_text(Canvas *canvas, vec2s at, TextStyle style, const char *text,
                       bool breaks_word) {
    const Line *line = fitting_line(canvas, style, text);
    if (line->width == 0) {
        return 0;
    }
    if (canvas->transcript && !canvas->is_measuring) {
        bytes_print(canvas->transcript, "%s\n", text);
    }
    Box box = box_of_line(canvas, line, at, style.align);
    canvas_report(canvas, (Mark){.kind = MARK_TEXT,
                                 .box = box,
                                 .text = text,
                                 .at = at,
                                 .backed = style.backed,
                                 .is_cut = strcmp(line->text, text) != 0,
                                 .breaks_word = breaks_word,
                                 .lacks_glyph = line->lacks_glyph});
    if (style.backed) {
        float margin = 0.35f * style.size;
        canvas_scrap(canvas, (Scrap){.middle = box_middle(box),
                                     .size = v2(box.width + 2 * margin, box.height),
                                     .radius = margin,
                                     .colour = faded(PANEL, style.colour.w)});
    }
    if (canvas_can_show(canvas, box)) {
        canvas_image(canvas, box, fonts_texture(canvas->fonts, line), style.colour);
    }
    return box.width;
}

float canvas_text(Canvas *canvas, vec2s at, TextStyle style, const char *format, ...) {
    char text[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    // Text on a plate follows something in the world, and goes out of the picture with it.
    if (!style.backed) {
        style = shrunk(canvas, style, text, room_for_text(canvas, at, style.align));
    }
    return draw_text(canvas, at, style, text, false);
}

void canvas_sign(Canvas *canvas, vec2s middle, float size, vec4s colour, const char *text) {
    const Line *line = whole_line(canvas, (TextStyle){.size = size, .bold = true}, text);
    Box box = box_of_line(canvas, line, middle, ALIGN_CENTRE);
    canvas_report(canvas, (Mark){.kind = MARK_SIGN,
                                 .box = box,
                                 .text = text,
                                 .at = middle,
                                 .lacks_glyph = line->lacks_glyph});
    if (line->width > 0 && canvas_can_show(canvas, box)) {
        canvas_image(canvas, box, fonts_texture(canvas->fonts, line), colour);
    }
}

void canvas_tag(Canvas *canvas, vec2s middle, float size, vec4s colour, const char *text) {
    TextStyle style = {
        .size = size, .colour = colour, .align = ALIGN_CENTRE, .bold = true, .backed = true};
    float reach = canvas_text_width(canvas, style, text) / 2 + size;
    draw_text(canvas,
              v2(glm_clamp(middle.x, reach, canvas->width - reach),
                 glm_clamp(middle.y, size, canvas->height - size)),
              style, text, false);
}

typedef struct {
    char text[LINE_CAPACITY];
    bool breaks_word;
} Row;

static Row row_until(const char *text, int end) {
    Row row = {.breaks_word = false};
    while (end > 0 && text[end - 1] == ' ' && text[end]) {
        end--;
    }
    snprintf(row.text, sizeof row.text, "%.*s", end, text);
    return row;
}

// Takes the first row off the text. It ends between words where it can.
static Row take_row(Canvas *canvas, TextStyle style, const char **rest) {
    const char *text = *rest;
    char fitting[LINE_CAPACITY];
    int kept = fit(canvas, style, text, "", fitting);
    int end = text[kept] ? 0 : kept;
    while (text[end]) {
        int next = script_next_break(text, end);
        // A word that is a little too wide gets a row of its own, and smaller letters.
        float most_width = end == 0 ? style.most_width / 0.85f : style.most_width;
        if (next > kept && (next > MOST_ROW_BYTES ||
                            whole_width(canvas, style, row_until(text, next).text) > most_width)) {
            break;
        }
        end = next;
    }
    bool breaks_word = end == 0;
    if (breaks_word) {
        end = kept;
    }
    // Where not even one letter fits, nothing can be shown.
    *rest = end > 0 ? text + end + strspn(text + end, " ") : "";
    Row row = row_until(text, end);
    row.breaks_word = breaks_word;
    return row;
}

static float draw_row(Canvas *canvas, Box box, TextStyle style, const Row *row) {
    if (box.width < style.size / 2 || box.height < 0.8f * style.size) {
        return 0;
    }
    vec2s at = v2(box.x + 0.5f * (float)style.align * box.width, box_middle(box).y);
    // A box that was cut to the width of its text can come out a rounding error short.
    return draw_text(canvas, at, shrunk(canvas, style, row->text, box.width + 0.01f), row->text,
                     row->breaks_word);
}

// Returns how high the rows of a label are, which is infinite if a word would be broken.
static float height_of_rows(Canvas *canvas, TextStyle style, const char *text) {
    float height = 0;
    while (*text) {
        height +=
            take_row(canvas, style, &text).breaks_word ? INFINITY : LABEL_LEADING * style.size;
    }
    return height;
}

static float draw_label_rows(Canvas *canvas, Box box, TextStyle style, const char *text) {
    Box rows = box_centred(box, box.width, height_of_rows(canvas, style, text));
    float width = 0;
    while (*text) {
        Row row = take_row(canvas, style, &text);
        Box place = cut_top(&rows, LABEL_LEADING * style.size, 0);
        width = fmaxf(width, draw_row(canvas, place, style, &row));
    }
    return width;
}

float canvas_label_height(Canvas *canvas, float width, TextStyle style, const char *text) {
    TextStyle least = shrunk(canvas, style, text, width + 0.01f);
    float height = height_of_rows(canvas, least, text) + 0.01f;
    if (whole_width(canvas, least, text) <= least.most_width || isinf(height)) {
        return line_height(style);
    }
    return glm_clamp(height, line_height(style), 3 * LABEL_LEADING * least.size + 0.01f);
}

static float draw_label(Canvas *canvas, Box box, TextStyle style, const char *text) {
    if (box.width < style.size / 2) {
        return 0;
    }
    Row whole = {.breaks_word = false};
    SDL_utf8strlcpy(whole.text, text, sizeof whole.text);
    TextStyle least = shrunk(canvas, style, whole.text, box.width + 0.01f);
    if (whole_width(canvas, least, whole.text) > least.most_width) {
        for (int larger = 1; larger >= 0; larger--) {
            TextStyle in_rows = least;
            in_rows.size += (float)larger;
            if (height_of_rows(canvas, in_rows, whole.text) <= box.height) {
                return draw_label_rows(canvas, box, in_rows, whole.text);
            }
        }
    }
    return draw_row(canvas, box, style, &whole);
}

float canvas_label(Canvas *canvas, Box box, TextStyle style, const char *format, ...) {
    char text[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    canvas_tell(canvas, box, text);
    return draw_label(canvas, box, style, text);
}

void canvas_wrapped(Canvas *canvas, Box *space, TextStyle style, float gap, const char *text) {
    const char *whole = text;
    Box start = *space;
    style.most_width = fmaxf(space->width, 1);
    while (*text) {
        Box box = cut_top(space, line_height(style), 0);
        if (space->height < 0.8f * style.size) {
            draw_label(canvas, box, style, text);
            break;
        }
        Row row = take_row(canvas, style, &text);
        draw_row(canvas, box, style, &row);
    }
    canvas_tell(canvas, cut_top(&start, space->y - start.y, 0), whole);
    cut_top(space, gap, 0);
}

float canvas_wrapped_height(Canvas *canvas, float width, TextStyle style, const char *text) {
    style.most_width = fmaxf(width, 1);
    float height = 0;
    while (*text) {
        take_row(canvas, style, &text);
        height += line_height(style);
    }
    return height;
}

Paragraph canvas_wrap(Canvas *canvas, TextStyle style, const char *text) {
    Paragraph paragraph = {.count = 0};
    while (*text && paragraph.count < PARAGRAPH_MOST_ROWS) {
        Row row = take_row(canvas, style, &text);
        memcpy(paragraph.rows[paragraph.count++], row.text, sizeof row.text);
        paragraph.width = fmaxf(paragraph.width, canvas_text_width(canvas, style, row.text));
    }
    return paragraph;
}

float canvas_least_width(Canvas *canvas, TextStyle style, const char *text) {
    style = shrunk(canvas, style, text, 0);
    float width = 0;
    while (*text) {
        int end = script_next_break(text, 0);
        width = fmaxf(width, whole_width(canvas, style, row_until(text, end).text));
        text += end;
    }
    return width;
}
