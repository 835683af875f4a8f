#include "ui/canvas.h"

// On a smaller card, a folded corner would be in the way of the text.
enum { LEAST_FOLDED_CARD = 140 };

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

void canvas_report(const Canvas *canvas, Mark mark) {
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
    canvas_report(canvas, (Mark){.kind = MARK_PICTURE, .box = canvas->clip});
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
    canvas_report(canvas, (Mark){.kind = MARK_CLIP, .box = canvas->clip});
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
bool canvas_can_show(const Canvas *canvas, Box box) {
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
    if (!canvas_can_show(canvas, figure.box)) {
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
    canvas_report(canvas, (Mark){.kind = MARK_BOX, .box = figure.box});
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
    canvas_report(canvas, (Mark){.kind = MARK_CARD, .box = box});
    Figure card = upright(canvas_on_pixels(canvas, box), 8, PANEL);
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
    if (canvas_can_show(canvas, box)) {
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

void canvas_arrow(Canvas *canvas, vec2s tip, vec2s direction, float size, vec4s colour) {
    for (int hand = -1; hand <= 1; hand += 2) {
        vec2s barb = glms_vec2_rotate(scale2(direction, size), 2.45f * (float)hand);
        canvas_line(canvas, tip, add2(tip, barb), 0.32f * size, colour);
    }
}
