#include "ui/pieces.h"

static const float LEAST_LETTER_SIZE = 7;
enum { MOST_FOOD_DOTS = 6 };

static vec2s offset(vec2s at, float size, float x, float y) {
    return add2(at, v2(size * x, size * y));
}

static vec4s darker(vec4s colour, float share) {
    return glms_vec4_lerp(colour, shown_named(COLOUR_OUTLINE), share);
}

static vec4s lighter(vec4s colour, float share) {
    return glms_vec4_lerp(colour, shown_named(COLOUR_WHITE), share);
}

static void draw_food_shape(Canvas *canvas, vec2s at, float size, ItemKind kind, vec4s colour,
                            vec4s ink) {
    Scrap scrap = {.middle = at, .colour = colour, .edge_width = 0.04f * size, .edge_colour = ink};
    if (kind == ITEM_FOOD) {
        scrap.size = v2(0.5f * size, 0.5f * size);
        scrap.radius = 0.25f * size;
        canvas_scrap(canvas, scrap);
        canvas_disc(canvas, offset(at, size, -0.08f, -0.08f), 0.055f * size, lighter(colour, 0.8f));
        return;
    }
    bool left = kind == ITEM_LEFT_FRUIT;
    scrap.size = v2(0.54f * size, 0.54f * size);
    scrap.radius = (left ? 0.05f : 0.11f) * size;
    scrap.angle = left ? GLM_PI_4f : 0;
    canvas_scrap(canvas, scrap);
    if (0.34f * size >= LEAST_LETTER_SIZE) {
        canvas_sign(canvas, at, 0.34f * size, ink, left ? "L" : "R");
    }
}

void piece_draw_food(Canvas *canvas, vec2s at, float size, ItemKind kind) {
    vec4s colour = shown(item_colour(kind));
    draw_food_shape(canvas, at, size, kind, colour, darker(colour, kind == ITEM_FOOD ? 0.5f : 1));
}

void piece_draw_barred_food(Canvas *canvas, vec2s at, float size, ItemKind kind) {
    vec4s block = darker(shown_named(COLOUR_SHADOW), 0.45f);
    vec4s colour = shown(item_colour(kind));
    canvas_square(canvas, at, 0.9f * size, 0.1f * size, block);
    draw_food_shape(canvas, at, size, kind, glms_vec4_lerp(block, colour, 0.2f), colour);
}

void piece_draw_box(Canvas *canvas, vec2s at, float size, vec4s colour) {
    vec4s ink = darker(colour, 0.5f);
    canvas_scrap(canvas, (Scrap){.middle = at,
                                 .size = v2(0.78f * size, 0.78f * size),
                                 .radius = 0.07f * size,
                                 .colour = colour,
                                 .edge_width = 0.05f * size,
                                 .edge_colour = ink});
    for (int hand = -1; hand <= 1; hand += 2) {
        canvas_line(canvas, offset(at, size, -0.22f, -0.22f * (float)hand),
                    offset(at, size, 0.22f, 0.22f * (float)hand), 0.07f * size,
                    darker(colour, 0.25f));
    }
}

void piece_draw_target(Canvas *canvas, vec2s at, float size) {
    vec4s colour = darker(shown_named(COLOUR_CRATE), 0.15f);
    for (int corner = 0; corner < SIDE_COUNT; corner++) {
        vec2s one = scale2(side_vector(corner), size);
        vec2s other = scale2(side_vector((corner + 1) % SIDE_COUNT), size);
        vec2s tip = add2(at, scale2(add2(one, other), 0.43f));
        canvas_line(canvas, tip, sub2(tip, scale2(one, 0.22f)), 0.07f * size, colour);
        canvas_line(canvas, tip, sub2(tip, scale2(other, 0.22f)), 0.07f * size, colour);
        canvas_line(canvas, at, add2(at, scale2(add2(one, other), 0.14f)), 0.07f * size, colour);
    }
}

void piece_draw_door(Canvas *canvas, vec2s at, float size, float openness) {
    vec4s colour = shown_named(COLOUR_DOOR);
    canvas_scrap(canvas, (Scrap){.middle = at,
                                 .size = v2(0.94f * size, 0.94f * size),
                                 .radius = 0.08f * size,
                                 .colour = faded(colour, 1 - openness),
                                 .edge_width = 0.04f * size,
                                 .edge_colour = faded(darker(colour, 0.3f), 1 - 0.5f * openness)});
    // Its lock is a picture of the box that opens it.
    if (openness < 0.5f) {
        piece_draw_box(canvas, at, 0.55f * size, shown_named(COLOUR_CRATE));
    }
}

static void draw_cone(Canvas *canvas, vec2s at, float size, vec2s way, vec4s colour) {
    vec2s tip = add2(at, scale2(way, 0.4f * size));
    canvas_triangle(canvas, tip, way, 0.7f * size, 0.66f * size, darker(colour, 0.5f));
    canvas_triangle(canvas, sub2(tip, scale2(way, 0.09f * size)), way, 0.57f * size, 0.53f * size,
                    colour);
}

static void draw_sleeping_goal(Canvas *canvas, vec2s at, float size, int food_left) {
    vec4s grey = lighter(shown_named(COLOUR_SHADOW), 0.3f);
    vec4s colour = shown_named(COLOUR_GOAL);
    canvas_scrap(canvas, (Scrap){.middle = at,
                                 .size = v2(0.92f * size, 0.92f * size),
                                 .radius = 0.12f * size,
                                 .colour = lighter(colour, 0.8f),
                                 .edge_width = 0.04f * size,
                                 .edge_colour = lighter(colour, 0.25f)});
    draw_cone(canvas, offset(at, size, -0.03f, -0.04f), 0.72f * size, v2(0, -1), grey);
    canvas_sign(canvas, offset(at, size, 0.17f, -0.1f), 0.18f * size, FAINT_INK, "z");
    canvas_sign(canvas, offset(at, size, 0.29f, -0.27f), 0.26f * size, FAINT_INK, "z");
    int dots = food_left <= MOST_FOOD_DOTS ? food_left : 0;
    for (int i = 0; i < dots; i++) {
        float x = 0.15f * ((float)i - 0.5f * (float)(dots - 1));
        piece_draw_food(canvas, offset(at, size, x, 0.29f), 0.3f * size, ITEM_FOOD);
    }
}

void piece_draw_goal(Canvas *canvas, vec2s at, float size, int food_left) {
    if (food_left > 0) {
        draw_sleeping_goal(canvas, at, size, food_left);
        return;
    }
    vec4s colour = shown_named(COLOUR_GOAL);
    canvas_square(canvas, at, 0.94f * size, 0.12f * size, colour);
    canvas_disc(canvas, at, 0.41f * size, shown_named(COLOUR_WHITE));
    draw_cone(canvas, offset(at, size, 0, -0.03f), 0.86f * size, v2(0, -1), colour);
}

void piece_draw_flag(Canvas *canvas, vec2s at, float size) {
    canvas_triangle(canvas, offset(at, size, 0.33f, -0.13f), v2(1, 0), 0.5f * size, 0.4f * size,
                    shown_named(COLOUR_CHECKPOINT));
    canvas_line(canvas, offset(at, size, -0.17f, -0.32f), offset(at, size, -0.17f, 0.32f),
                0.06f * size, FAINT_INK);
}

// The outlines are those of the triggers that stand on the surface.
void piece_draw_surface(Canvas *canvas, vec2s at, float size, Topology topology) {
    vec4s colour = shown(surface_colour(topology));
    if (topology == TOPOLOGY_PLANE) {
        canvas_square(canvas, at, 0.56f * size, 0, colour);
        canvas_square(canvas, at, 0.34f * size, 0, lighter(colour, 0.85f));
    } else if (topology == TOPOLOGY_SPHERE) {
        canvas_disc(canvas, at, 0.31f * size, colour);
        canvas_disc(canvas, offset(at, size, -0.1f, -0.1f), 0.09f * size, lighter(colour, 0.6f));
    } else if (topology == TOPOLOGY_TORUS) {
        canvas_ring(canvas, at, 0.33f * size, 0.18f * size, colour);
    } else if (topology == TOPOLOGY_KLEIN) {
        canvas_ring(canvas, offset(at, size, 0.11f, -0.13f), 0.21f * size, 0.09f * size, colour);
        canvas_triangle(canvas, offset(at, size, -0.07f, -0.32f), v2(0, -1), 0.4f * size,
                        0.38f * size, colour);
        canvas_disc(canvas, offset(at, size, -0.07f, 0.13f), 0.21f * size, colour);
    } else {
        for (int petal = 0; petal < 3; petal++) {
            vec2s way = glms_vec2_rotate(v2(0, -size), TAU * (float)petal / 3);
            canvas_line(canvas, add2(at, scale2(way, 0.12f)), add2(at, scale2(way, 0.23f)),
                        0.21f * size, colour);
        }
    }
}

void piece_draw_scissors(Canvas *canvas, vec2s at, float size) {
    vec4s white = shown_named(COLOUR_WHITE);
    canvas_disc(canvas, at, 0.5f * size, shown_named(COLOUR_DANGER));
    for (int hand = -1; hand <= 1; hand += 2) {
        float x = (float)hand;
        canvas_line(canvas, offset(at, size, 0.1f * x, 0.1f), offset(at, size, -0.18f * x, -0.3f),
                    0.08f * size, white);
        canvas_ring(canvas, offset(at, size, 0.16f * x, 0.2f), 0.13f * size, 0.05f * size, white);
    }
}

void piece_draw_key(Canvas *canvas, vec2s at, float size, vec2s way, vec4s colour) {
    vec4s white = shown_named(COLOUR_WHITE);
    canvas_square(canvas, at, size, 0.22f * size, colour);
    canvas_line(canvas, sub2(at, scale2(way, 0.26f * size)), at, 0.15f * size, white);
    canvas_triangle(canvas, add2(at, scale2(way, 0.36f * size)), way, 0.38f * size, 0.56f * size,
                    white);
}

static void draw_strokes(Canvas *canvas, vec2s at, float size, float width, vec4s colour) {
    for (int hand = -1; hand <= 1; hand += 2) {
        canvas_line(canvas, offset(at, size, -0.2f, -0.2f * (float)hand),
                    offset(at, size, 0.2f, 0.2f * (float)hand), width * size, colour);
    }
}

void piece_draw_cross(Canvas *canvas, vec2s at, float size) {
    draw_strokes(canvas, at, size, 0.2f, shown_named(COLOUR_WHITE));
    draw_strokes(canvas, at, size, 0.11f, shown_named(COLOUR_DANGER));
}

static void draw_head(Canvas *canvas, vec2s at, float size) {
    canvas_disc(canvas, at, 0.42f * size, INK);
    for (int side = -1; side <= 1; side += 2) {
        canvas_disc(canvas, add2(at, v2(0.16f * size * (float)side, -0.08f * size)), 0.11f * size,
                    PANEL);
    }
}

void piece_draw_tile(Canvas *canvas, vec2s at, float size, Tile tile) {
    if (tile_is_target(tile)) {
        piece_draw_target(canvas, at, size);
    }
    if (tile_starts_with_box(tile)) {
        piece_draw_box(canvas, at, 0.85f * size, shown_named(COLOUR_CRATE));
    } else if (tile_is_spawn(tile)) {
        draw_head(canvas, at, size);
    } else if (tile_is_food(tile)) {
        piece_draw_food(canvas, at, size, board_food_kind(tile));
    } else if (tile_is_trigger(tile)) {
        piece_draw_surface(canvas, at, size, trigger_topology(tile));
    } else if (tile == TILE_GOAL) {
        piece_draw_goal(canvas, at, size, 0);
    } else if (tile == TILE_DOOR) {
        piece_draw_door(canvas, at, size, 0);
    } else if (tile == TILE_CHECKPOINT) {
        piece_draw_flag(canvas, at, size);
    }
}
