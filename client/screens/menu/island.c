#include "menu/island.h"

#include "base/numbers.h"
#include "ui/pieces.h"

static const float SHORE_RADIUS = 26;
static const float DOT_SPACING = 10;
static const vec2s UPWARDS = {{0, -1}};

vec4s island_colour(int number) {
    return shown(surface_colour((Topology)(number % TOPOLOGY_COUNT)));
}

static vec4s washed(vec4s colour, float strength) {
    vec4s wash = glms_vec4_lerp(PANEL, colour, strength);
    wash.w = 1;
    return wash;
}

// Returns a share from 0 to 1 that is always the same for these numbers.
static float scatter(int number, int item) {
    return (float)(mix64((uint64_t)number << 16 | (uint64_t)(item + 1)) % 1000) / 1000;
}

static void draw_hill(Canvas *canvas, vec2s foot, float height, vec4s colour) {
    vec2s peak = sub2(foot, v2(0, height));
    canvas_triangle(canvas, peak, UPWARDS, height, 1.7f * height, washed(colour, 0.62f));
    canvas_triangle(canvas, peak, UPWARDS, height, 0.7f * height, washed(colour, 0.42f));
}

static void draw_tree(Canvas *canvas, vec2s foot, float height, vec4s colour) {
    canvas_line(canvas, foot, sub2(foot, v2(0, 0.3f * height)), 2, FAINT_INK);
    canvas_triangle(canvas, sub2(foot, v2(0, 0.75f * height)), UPWARDS, 0.58f * height,
                    0.62f * height, washed(colour, 0.9f));
    canvas_triangle(canvas, sub2(foot, v2(0, height)), UPWARDS, 0.5f * height, 0.48f * height,
                    washed(colour, 0.75f));
}

static void draw_skyline(Canvas *canvas, Box skyline, int number) {
    int count = min_int((int)(skyline.width / 30), 7);
    for (int i = 0; i < count; i++) {
        vec2s foot =
            v2(skyline.x + skyline.width - 30 * ((float)i + 0.3f + 0.4f * scatter(number, i)),
               skyline.y + skyline.height);
        float share = scatter(number, 10 + i);
        if (scatter(number, 20 + i) < 0.5f && i > 0) {
            draw_hill(canvas, foot, skyline.height * (0.55f + 0.45f * share),
                      island_colour(number));
        } else {
            draw_tree(canvas, foot, skyline.height * (0.5f + 0.25f * share), island_colour(number));
        }
    }
}

static void draw_paper(Canvas *canvas, Box box, vec4s colour) {
    canvas_scrap(canvas, (Scrap){.middle = box_middle(box),
                                 .size = v2(box.width, box.height),
                                 .radius = SHORE_RADIUS,
                                 .colour = colour});
}

void island_draw(Canvas *canvas, Box land, Box skyline, int number) {
    Box underside = land;
    underside.y += 6;
    draw_paper(canvas, underside, washed(island_colour(number), 0.55f));
    draw_paper(canvas, land, washed(island_colour(number), 0.22f));
    draw_skyline(canvas, skyline, number);
}

static void draw_wave(Canvas *canvas, vec2s at) {
    for (int i = -2; i < 2; i++) {
        float rise = i % 2 ? 2 : -2;
        canvas_line(canvas, add2(at, v2(7 * (float)i, rise)),
                    add2(at, v2(7 * (float)(i + 1), -rise)), 1.5f, CREASE);
    }
}

static void draw_boat(Canvas *canvas, vec2s at) {
    canvas_triangle(canvas, add2(at, v2(0, -22)), UPWARDS, 24, 26, CREASE);
    for (int side = -1; side <= 1; side += 2) {
        canvas_triangle(canvas, add2(at, v2(12 * (float)side, 14)), v2(0, 1), 14, 26, PAPER_BACK);
    }
    canvas_scrap(canvas,
                 (Scrap){.middle = add2(at, v2(0, 7)), .size = v2(24, 14), .colour = PAPER_BACK});
    draw_wave(canvas, add2(at, v2(0, 19)));
}

void island_draw_sea(Canvas *canvas, Box sea, int number) {
    Box open = box_inset(sea, 34, 0);
    if (open.width <= 0) {
        return;
    }
    for (int row = 0; open.height >= 60; row++) {
        Box strip = cut_top(&open, 60, 0);
        vec2s at = v2(strip.x + strip.width * scatter(number, 30 + row), box_middle(strip).y);
        if (row == 1 && number % 2 == 0) {
            draw_boat(canvas, at);
        } else {
            draw_wave(canvas, at);
        }
    }
}

static vec2s point_on(const Trail *trail, float share) {
    vec2s first = add2(trail->from, trail->out);
    vec2s second = sub2(trail->to, trail->in);
    return v2(glm_bezier(share, trail->from.x, first.x, second.x, trail->to.x),
              glm_bezier(share, trail->from.y, first.y, second.y, trail->to.y));
}

void island_draw_trail(Canvas *canvas, Trail trail) {
    enum { SAMPLES = 400 };
    vec2s last = trail.from;
    for (int i = 1; i <= SAMPLES; i++) {
        vec2s at = point_on(&trail, (float)i / SAMPLES);
        if (glms_vec2_distance(at, last) < DOT_SPACING && i < SAMPLES) {
            continue;
        }
        if (trail.is_walked) {
            canvas_line(canvas, last, at, 6, ACCENT);
        } else {
            canvas_disc(canvas, at, 2, FAINT_INK);
        }
        last = at;
    }
}
