#include "ui/warning_card.h"

static const float HEIGHT = 34;
static const float SIGN_SIZE = 30;
static const float SIGN_ROOM = 40;
static const float MARGIN = 12;

static TextStyle name_style(float strength) {
    return (TextStyle){.size = 15, .colour = faded(INK, strength), .bold = true, .most_width = 120};
}

vec2s warning_card_size(Canvas *canvas, const char *name) {
    return v2(SIGN_ROOM + canvas_text_width(canvas, name_style(1), name) + MARGIN, HEIGHT);
}

vec2s warning_card_base(Box card, vec2s tip) {
    return v2(glm_clamp(tip.x, card.x + HEIGHT / 2, card.x + card.width - HEIGHT / 2),
              card.y + HEIGHT / 2);
}

void warning_card_draw_point(Canvas *canvas, Box card, vec2s tip, float strength) {
    vec2s way = sub2(tip, warning_card_base(card, tip));
    canvas_triangle(canvas, tip, glms_vec2_normalize(way), length2(way), 0.9f * HEIGHT,
                    colour_for_screen(named_colour(COLOUR_WARNING), strength));
}

// The sign is a red triangle with an exclamation mark.
static void draw_sign(Canvas *canvas, vec2s middle, float strength) {
    const float size = SIGN_SIZE;
    vec4s white = colour_for_screen(named_colour(COLOUR_WHITE), strength);
    canvas_triangle(canvas, sub2(middle, v2(0, 0.42f * size)), v2(0, -1), 0.76f * size,
                    0.86f * size, colour_for_screen(named_colour(COLOUR_DANGER), strength));
    canvas_line(canvas, sub2(middle, v2(0, 0.13f * size)), add2(middle, v2(0, 0.07f * size)),
                0.1f * size, white);
    canvas_disc(canvas, add2(middle, v2(0, 0.22f * size)), 0.06f * size, white);
}

void warning_card_draw(Canvas *canvas, Box card, const char *name, float strength) {
    canvas_edged_box(canvas, card, 10, colour_for_screen(named_colour(COLOUR_WHITE), strength), 3,
                     colour_for_screen(named_colour(COLOUR_WARNING), strength));
    vec2s middle = box_middle(cut_left(&card, SIGN_ROOM, 0));
    draw_sign(canvas, add2(middle, v2(2, 0)), strength);
    canvas_text(canvas, v2(card.x, middle.y), name_style(strength), "%s", name);
}
