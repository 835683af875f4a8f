#include "ui/canvas.h"

#include "base/numbers.h"
#include "platform/scripts.h"

#include <stdarg.h>
#include <string.h>

// On a smaller card, a folded corner would be in the way of the text.
enum { LEAST_FOLDED_CARD = 140 };
// This leaves room for an ellipsis.
enum { MOST_ROW_BYTES = LINE_CAPACITY - 8 };
// The rows of one label are this many times their size apart.
static const float LABEL_LEADING = 1.2f;

bool canvas_init(Canvas *canvas, Gpu *gpu, Error *error) {
    *canvas = (Canvas){
        .gpu = gpu, .fonts = fonts_create(gpu, error), .language = &LANGUAGES[0], .zoom = 1};
    return canvas->fonts != NULL;
}

void canvas_free(Canvas *canvas) {
    fonts_destroy(canvas->fonts);

    for (int part = 0; part < LOGO_PART_COUNT; part++) {
        glDeleteTextures(1, &canvas->logos[part].texture);
    }
    glDeleteTextures(PATTERN_COUNT, canvas->portraits);
}

static Box faced(Facing facing, Box box) {
    box.x = facing.is_mirrored ? facing.origin - box.x - box.width : facing.origin + box.x;
    return box;
}

static void report(const Canvas *canvas, Mark mark) {
    if (canvas->observe && !canvas->is_measuring) {
        mark.box = faced(canvas->facing, mark.box);
        mark.at.x = faced(canvas->facing, (Box){.x = mark.at.x}).x;
        canvas->observe(canvas->observer, &mark);
    }
}

// Returns where to draw, for the box to appear where it is.
static Box unfaced(Facing facing, Box box) {
    if (!facing.is_mirrored) {
        facing.origin = -facing.origin;
    }
    return faced(facing, box);
}

static Box whole_picture(const Canvas *canvas) {
    return unfaced(canvas->facing, (Box){0, 0, canvas->width, canvas->height});
}

void canvas_face(Canvas *canvas, Facing facing) {
    canvas->clip = unfaced(facing, faced(canvas->facing, canvas->clip));
    canvas->facing = facing;
}

static Facing face_within(Canvas *canvas, Box box, bool is_mirrored) {
    Facing before = canvas->facing;
    if (is_mirrored != before.is_mirrored) {
        float shown = faced(before, box).x;
        float origin = is_mirrored ? shown + box.x + box.width : shown - box.x;
        // What is on whole pixels must stay on them.
        float scale = canvas->pixels_per_unit;
        canvas_face(canvas, (Facing){is_mirrored, roundf(origin * scale) / scale});
    }
    return before;
}

Facing canvas_face_as_text(Canvas *canvas, Box box) {
    return face_within(canvas, box, canvas->language->is_right_to_left);
}

Facing canvas_face_as_picture(Canvas *canvas, Box box) {
    return face_within(canvas, box, false);
}

Box canvas_place_of_widget(const Canvas *canvas, Box box) {
    return canvas->language->is_right_to_left ? faced((Facing){true, canvas->width}, box) : box;
}

void canvas_set_size(Canvas *canvas, int width, int height) {
    float wanted =
        canvas->zoom * fmaxf(fminf((float)height / 720, (float)width / 900), canvas->least_scale);
    float least_width =
        canvas->least_scale > 0 && height > width ? CANVAS_UPRIGHT_WIDTH : CANVAS_LEAST_WIDTH;
    float fitting = fminf((float)height / CANVAS_LEAST_HEIGHT, (float)width / least_width);
    // A keyboard on the screen leaves a strip in which text must not shrink to make room.
    float readable = canvas->least_scale * 360 / CANVAS_UPRIGHT_WIDTH;
    canvas->pixels_per_unit =
        fmaxf(fminf(wanted, fitting), fminf(readable, (float)width / CANVAS_UPRIGHT_WIDTH));
    canvas->width = (float)width / canvas->pixels_per_unit;
    canvas->height = (float)height / canvas->pixels_per_unit;
}

void canvas_begin(Canvas *canvas, int width, int height) {
    canvas_set_size(canvas, width, height);
    canvas_begin_at_scale(canvas, width, height, canvas->pixels_per_unit);
}

void canvas_begin_at_scale(Canvas *canvas, int width, int height, float pixels_per_unit) {
    canvas->pixels_per_unit = pixels_per_unit;
    canvas->width = (float)width / pixels_per_unit;
    canvas->height = (float)height / pixels_per_unit;
    canvas->fading = 0;
    canvas->facing = (Facing){0};
    canvas->clip = whole_picture(canvas);
    report(canvas, (Mark){.kind = MARK_PICTURE, .box = canvas->clip});
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (Program program = PROGRAM_CANVAS_SHAPE; program <= PROGRAM_CANVAS_IMAGE; program++) {
        gpu_use(canvas->gpu, program);
        gpu_set_vec2(canvas->gpu, "u_screen", v2((float)width, (float)height));
    }
    glBindVertexArray(canvas->gpu->empty_array);
}

void canvas_clip(Canvas *canvas, const Box *box) {
    canvas->clip = box ? *box : whole_picture(canvas);
    report(canvas, (Mark){.kind = MARK_CLIP, .box = canvas->clip});
    if (!box) {
        glDisable(GL_SCISSOR_TEST);
        return;
    }
    float scale = canvas->pixels_per_unit;
    glEnable(GL_SCISSOR_TEST);
    glScissor((int)(faced(canvas->facing, *box).x * scale),
              (int)((canvas->height - box->y - box->height) * scale),
              (int)fmaxf(box->width * scale, 0), (int)fmaxf(box->height * scale, 0));
}

// A straight line beyond which a figure is cut off. A distance of 0 cuts nothing.
typedef struct {
    vec2s normal;
    // This is from the middle of the figure.
    float distance;
} CutLine;

typedef struct {
    Box box;
    // The box is turned about its centre, so that its width lies along this.
    vec2s axis;
    vec4s colour;
    // An image has a texture, and none of what follows.
    GLuint texture;
    float radius;
    float edge_width;
    vec4s edge_colour;
    CutLine cuts[2];
} Figure;

static Figure upright(Box box, float radius, vec4s colour) {
    return (Figure){.box = box, .axis = v2(1, 0), .radius = radius, .colour = colour};
}

static vec3s cut_in_pixels(CutLine cut, float scale) {
    const float far_away = 10000;
    return v3(cut.normal.x, cut.normal.y, cut.distance > 0 ? cut.distance * scale : far_away);
}

// A box that is turned reaches at most this far from its middle.
static bool can_show(const Canvas *canvas, Box box) {
    float reach = 0.5f * hypotf(box.width, box.height);
    float distance = fabsf(box_middle(box).y - box_middle(canvas->clip).y);
    return !canvas->is_measuring && distance < reach + canvas->clip.height / 2;
}

static Figure faced_figure(Facing facing, Figure figure) {
    figure.box = faced(facing, figure.box);
    if (facing.is_mirrored && !figure.texture) {
        figure.axis.x *= -1;
        figure.cuts[0].normal.y *= -1;
        figure.cuts[1].normal.y *= -1;
    }
    return figure;
}

static void draw(Canvas *canvas, Figure figure) {
    if (!can_show(canvas, figure.box)) {
        return;
    }
    figure = faced_figure(canvas->facing, figure);
    Gpu *gpu = canvas->gpu;
    float scale = canvas->pixels_per_unit;
    if (figure.texture) {
        gpu_use(gpu, PROGRAM_CANVAS_IMAGE);
        gpu_bind_texture(UNIT_IMAGE, figure.texture);
    } else {
        gpu_use(gpu, PROGRAM_CANVAS_SHAPE);
        gpu_set_vec3(gpu, "u_cut", cut_in_pixels(figure.cuts[0], scale));
        gpu_set_vec3(gpu, "u_second_cut", cut_in_pixels(figure.cuts[1], scale));
        gpu_set_vec4(gpu, "u_edge_colour", faded(figure.edge_colour, 1 - canvas->fading));
        gpu_set_float(gpu, "u_edge_width", ceilf(figure.edge_width * scale - 0.01f));
    }
    vec2s middle = scale2(box_middle(figure.box), scale);
    gpu_set_vec4(gpu, "u_placing", (vec4s){{middle.x, middle.y, figure.axis.x, figure.axis.y}});
    gpu_set_vec3(
        gpu, "u_box",
        v3(scale * figure.box.width / 2, scale * figure.box.height / 2, scale * figure.radius));
    gpu_set_vec4(gpu, "u_colour", faded(figure.colour, 1 - canvas->fading));
    gpu_draw(gpu, GL_TRIANGLE_STRIP, 4, 1);
}

Box canvas_on_pixels(const Canvas *canvas, Box box) {
    float scale = canvas->pixels_per_unit;
    float left = roundf(box.x * scale) / scale;
    float top = roundf(box.y * scale) / scale;
    return (Box){left, top, roundf((box.x + box.width) * scale) / scale - left,
                 roundf((box.y + box.height) * scale) / scale - top};
}

static void draw_box(Canvas *canvas, Figure figure) {
    report(canvas, (Mark){.kind = MARK_BOX, .box = figure.box});
    draw(canvas, figure);
}

void canvas_box(Canvas *canvas, Box box, float radius, vec4s colour) {
    draw_box(canvas, upright(box, radius, colour));
}

void canvas_edged_box(Canvas *canvas, Box box, float radius, vec4s colour, float edge_width,
                      vec4s edge_colour) {
    Figure figure = upright(canvas_on_pixels(canvas, box), radius, colour);
    figure.edge_width = edge_width;
    figure.edge_colour = edge_colour;
    draw_box(canvas, figure);
}

void canvas_card(Canvas *canvas, Box box) {
    report(canvas, (Mark){.kind = MARK_CARD, .box = box});
    Figure card = upright(canvas_on_pixels(canvas, box), 4, PANEL);
    card.edge_width = 0.5f;
    card.edge_colour = CREASE;
    if (fminf(box.width, box.height) < LEAST_FOLDED_CARD) {
        draw_box(canvas, card);
        return;
    }
    // Nothing shows through a card that there is much to read on.
    card.colour.w = 1;
    // The top right corner is cut off, and the back of the paper shows beside the cut.
    float fold = canvas_is_small(canvas) ? 12 : 20;
    vec2s outwards = v2(GLM_SQRT1_2f, -GLM_SQRT1_2f);
    card.cuts[0] =
        (CutLine){outwards, ((card.box.width + card.box.height) / 2 - fold) * GLM_SQRT1_2f};
    draw_box(canvas, card);
    canvas_triangle(canvas, v2(card.box.x + card.box.width - fold, card.box.y + fold),
                    scale2(outwards, -1), fold * GLM_SQRT1_2f, fold * GLM_SQRT2f, CREASE);
}

void canvas_tell(const Canvas *canvas, Box box, const char *text) {
    if (canvas->listen && !canvas->is_measuring && text[0] && box.height > 0) {
        canvas->listen(canvas->listener, box, text);
    }
}

void canvas_swatch(Canvas *canvas, Box box, vec4s colour) {
    float size = fminf(box.width, box.height);
    Figure disc = upright(box_centred(box, size, size), size / 2, colour);
    disc.edge_width = 1;
    disc.edge_colour = faded(INK, colour.w);
    draw(canvas, disc);
}

void canvas_triangle(Canvas *canvas, vec2s tip, vec2s direction, float length, float base,
                     vec4s colour) {
    vec2s middle = add2(tip, scale2(direction, -length / 2));
    vec2s normal = glms_vec2_normalize(v2(base / 2, length));
    float distance = normal.x * length / 2;
    draw(canvas, (Figure){.box = {middle.x - length / 2, middle.y - base / 2, length, base},
                          .axis = direction,
                          .colour = colour,
                          .cuts = {{normal, distance}, {v2(normal.x, -normal.y), distance}}});
}

void canvas_image(Canvas *canvas, Box box, GLuint texture, vec4s tint) {
    draw(canvas, (Figure){.box = box, .axis = v2(1, 0), .colour = tint, .texture = texture});
}

void canvas_pixels(Canvas *canvas, Box box, int columns, int rows, const uint8_t *colours,
                   vec4s tint) {
    if (can_show(canvas, box)) {
        GLuint texture = gpu_make_texture(canvas->gpu, UNIT_IMAGE, columns, rows, 4, colours);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        canvas_image(canvas, box, texture, tint);
        glDeleteTextures(1, &texture);
    }
}

Box canvas_squares(Canvas *canvas, Box box, int columns, int rows, const uint8_t *colours,
                   vec4s tint) {
    float scale = canvas->pixels_per_unit;
    float pixels = scale * fminf(box.width / (float)columns, box.height / (float)rows);
    float side = (pixels >= 1 ? floorf(pixels) : pixels) / scale;
    Box place =
        canvas_on_pixels(canvas, box_centred(box, side * (float)columns, side * (float)rows));
    canvas_pixels(canvas, place, columns, rows, colours, tint);
    return place;
}

void canvas_scrap(Canvas *canvas, Scrap scrap) {
    vec2s corner = sub2(scrap.middle, scale2(scrap.size, 0.5f));
    draw(canvas, (Figure){.box = {corner.x, corner.y, scrap.size.x, scrap.size.y},
                          .axis = v2(cosf(scrap.angle), sinf(scrap.angle)),
                          .colour = scrap.colour,
                          .radius = scrap.radius,
                          .edge_width = scrap.edge_width,
                          .edge_colour = scrap.edge_colour});
}

void canvas_square(Canvas *canvas, vec2s middle, float side, float radius, vec4s colour) {
    canvas_scrap(
        canvas,
        (Scrap){.middle = middle, .size = v2(side, side), .radius = radius, .colour = colour});
}

void canvas_ring(Canvas *canvas, vec2s centre, float radius, float width, vec4s colour) {
    canvas_scrap(canvas, (Scrap){.middle = centre,
                                 .size = v2(2 * radius, 2 * radius),
                                 .radius = radius,
                                 .colour = faded(colour, 0),
                                 .edge_width = width,
                                 .edge_colour = colour});
}

void canvas_disc(Canvas *canvas, vec2s centre, float radius, vec4s colour) {
    canvas_line(canvas, centre, centre, 2 * radius, colour);
}

void canvas_line(Canvas *canvas, vec2s from, vec2s to, float width, vec4s colour) {
    float length = glms_vec2_distance(from, to);
    vec2s axis = length > 0 ? glms_vec2_divs(glms_vec2_sub(to, from), length) : v2(1, 0);
    Box box = {(from.x + to.x - length - width) / 2, (from.y + to.y - width) / 2, length + width,
               width};
    draw(canvas, (Figure){.box = box, .axis = axis, .radius = width / 2, .colour = colour});
}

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

static const Line *fitting_line(Canvas *canvas, TextStyle style, const char *text) {
    char shortened[LINE_CAPACITY];
    fit(canvas, style, text, "…", shortened);
    return whole_line(canvas, style, shortened);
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

static float draw_text(Canvas *canvas, vec2s at, TextStyle style, const char *text,
                       bool breaks_word) {
    const Line *line = fitting_line(canvas, style, text);
    if (line->width == 0) {
        return 0;
    }
    if (canvas->transcript && !canvas->is_measuring) {
        bytes_print(canvas->transcript, "%s\n", text);
    }
    // Text stays sharp only on whole pixels.
    float scale = canvas->pixels_per_unit;
    Box box = {roundf(at.x * scale - 0.5f * (float)(style.align * line->width)) / scale,
               roundf(at.y * scale - 0.5f * (float)line->height) / scale,
               (float)line->width / scale, (float)line->height / scale};
    report(canvas, (Mark){.kind = MARK_TEXT,
                          .box = box,
                          .text = text,
                          .at = at,
                          .backed = style.backed,
                          .is_cut = strcmp(line->text, text) != 0,
                          .breaks_word = breaks_word,
                          .lacks_glyph = line->lacks_glyph});
    if (style.backed) {
        float margin = 0.35f * style.size;
        draw(canvas, upright((Box){box.x - margin, box.y, box.width + 2 * margin, box.height},
                             margin, faded(PANEL, style.colour.w)));
    }
    if (can_show(canvas, box)) {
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
    float scale = canvas->pixels_per_unit;
    Box box = {roundf(middle.x * scale - 0.5f * (float)line->width) / scale,
               roundf(middle.y * scale - 0.5f * (float)line->height) / scale,
               (float)line->width / scale, (float)line->height / scale};
    report(canvas, (Mark){.kind = MARK_SIGN,
                          .box = box,
                          .text = text,
                          .at = middle,
                          .lacks_glyph = line->lacks_glyph});
    if (line->width > 0 && can_show(canvas, box)) {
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

void canvas_arrow(Canvas *canvas, vec2s tip, vec2s direction, float size, vec4s colour) {
    for (int hand = -1; hand <= 1; hand += 2) {
        vec2s barb = glms_vec2_rotate(scale2(direction, size), 2.45f * (float)hand);
        canvas_line(canvas, tip, add2(tip, barb), 0.32f * size, colour);
    }
}
