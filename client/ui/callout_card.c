#include "ui/callout_card.h"

static const float DANGER_HEIGHT = 25;
static const float SAFE_HEIGHT = 22;
static const float MARGIN = 9;
static const float MOST_TEXT_WIDTH = 220;
static const float SHORT_NAME_WIDTH = 90;
static const float SIGN_WIDTH = 28;
static const float FACE_HEIGHT = 32;

static vec4s card_colour(Callout callout) {
    if (callout.is_danger) {
        return colour_for_screen(named_colour(COLOUR_DANGER), callout.strength);
    }
    return colour_for_screen(named_colour(COLOUR_WHITE), callout.strength);
}

static vec4s mark_colour(Callout callout) {
    if (callout.is_danger) {
        return colour_for_screen(named_colour(COLOUR_WHITE), callout.strength);
    }
    return faded(ACCENT, callout.strength);
}

static TextStyle text_style(Callout callout) {
    return (TextStyle){.size = callout.is_danger ? 13 : 11,
                       .colour = mark_colour(callout),
                       .bold = true,
                       .most_width = MOST_TEXT_WIDTH};
}

static bool has_face(Callout callout) {
    return callout.face.w > 0;
}

Text callout_card_short_name(Canvas *canvas, Callout callout) {
    TextStyle style = text_style(callout);
    style.most_width = SHORT_NAME_WIDTH;
    return canvas_shortened(canvas, style, callout.text);
}

vec2s callout_card_size(Canvas *canvas, Callout callout) {
    float height = callout.is_danger ? DANGER_HEIGHT : SAFE_HEIGHT;
    if (!callout.text) {
        return v2(SIGN_WIDTH, SIGN_WIDTH);
    }
    float width = height + canvas_text_width(canvas, text_style(callout), callout.text);
    if (has_face(callout)) {
        return v2(width + FACE_HEIGHT + MARGIN / 2, FACE_HEIGHT);
    }
    return v2(width + MARGIN, height);
}

vec2s callout_card_base(Box card, vec2s tip) {
    float radius = card.height / 2;
    return v2(glm_clamp(tip.x, card.x + radius, card.x + card.width - radius), card.y + radius);
}

void callout_card_draw_point(Canvas *canvas, Box card, vec2s tip, Callout callout) {
    vec2s way = sub2(tip, callout_card_base(card, tip));
    vec2s direction = glms_vec2_normalize(way);
    float width = 0.65f * card.height;
    canvas_triangle(canvas, tip, direction, length2(way), width, mark_colour(callout));
    // The mark's colour stays as an edge, which shows on a snake or a floor of the card's own.
    float inner = 1 - 3.5f / width;
    canvas_triangle(canvas, sub2(tip, scale2(way, 1 - inner)), direction, inner * length2(way),
                    inner * width, card_colour(callout));
}

// The sign is a triangle with an exclamation mark.
static void draw_warning_sign(Canvas *canvas, vec2s middle, Callout callout) {
    const float size = 18;
    canvas_triangle(canvas, sub2(middle, v2(0, 0.42f * size)), v2(0, -1), 0.76f * size,
                    0.86f * size, mark_colour(callout));
    canvas_line(canvas, sub2(middle, v2(0, 0.13f * size)), add2(middle, v2(0, 0.07f * size)),
                0.1f * size, card_colour(callout));
    canvas_disc(canvas, add2(middle, v2(0, 0.22f * size)), 0.06f * size, card_colour(callout));
}

static void draw_tick(Canvas *canvas, vec2s middle, Callout callout) {
    vec2s foot = add2(middle, v2(-1, 3.5f));
    canvas_disc(canvas, middle, 8, mark_colour(callout));
    canvas_line(canvas, foot, add2(foot, v2(-3, -3)), 2, card_colour(callout));
    canvas_line(canvas, foot, add2(foot, v2(5.5f, -6.5f)), 2, card_colour(callout));
}

static void draw_face(Canvas *canvas, vec2s middle, Callout callout) {
    vec4s white = mark_colour(callout);
    vec4s ink = faded(INK, callout.strength);
    canvas_disc(canvas, middle, 13, ink);
    canvas_disc(canvas, middle, 11.5f, faded(callout.face, callout.strength));
    for (int side = -1; side <= 1; side += 2) {
        vec2s eye = add2(middle, v2(4.6f * (float)side, -2));
        canvas_disc(canvas, eye, 5, ink);
        canvas_disc(canvas, eye, 4.2f, white);
        canvas_disc(canvas, add2(eye, v2(-(float)side, 1)), 2.2f, ink);
    }
}

void callout_card_draw(Canvas *canvas, Box card, Callout callout) {
    canvas_edged_box(canvas, card, card.height / 2, card_colour(callout), 1.5f,
                     mark_colour(callout));
    Facing before = canvas_face_as_text(canvas, card);
    if (has_face(callout)) {
        draw_face(canvas, box_middle(cut_right(&card, FACE_HEIGHT, 0)), callout);
    }
    Box sign = cut_left(&card, has_face(callout) ? DANGER_HEIGHT : card.height, 0);
    vec2s middle = box_middle(sign);
    if (callout.is_danger) {
        draw_warning_sign(canvas, add2(middle, v2(callout.text ? 1 : 0, -0.5f)), callout);
    } else {
        Facing as_text = canvas_face_as_picture(canvas, sign);
        draw_tick(canvas, middle, callout);
        canvas_face(canvas, as_text);
    }
    if (callout.text) {
        canvas_text(canvas, v2(card.x, middle.y), text_style(callout), "%s", callout.text);
    }
    canvas_face(canvas, before);
}
