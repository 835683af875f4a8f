// The pieces of a quest as flat pictures, for the board and for cards. Each is drawn round `at`,
// to fit a cell that is `size` wide.
#pragma once

#include "ui/canvas.h"

static inline vec4s shown(vec3s colour) {
    return colour_for_screen(colour, 1);
}

static inline vec4s shown_named(NamedColour name) {
    return shown(named_colour(name));
}

static inline ItemKind food_of_hand(bool mirrored) {
    return mirrored ? ITEM_LEFT_FRUIT : ITEM_RIGHT_FRUIT;
}

// Plain food is round, left food is a diamond and right food is a square. A snake wears the shape
// that it can eat. The letter is left out where it would be too small to read.
void piece_draw_food(Canvas *canvas, vec2s at, float size, ItemKind kind);
// Food of the other hand stops a snake, so it is set in a block.
void piece_draw_barred_food(Canvas *canvas, vec2s at, float size, ItemKind kind);
void piece_draw_box(Canvas *canvas, vec2s at, float size, vec4s colour);
void piece_draw_target(Canvas *canvas, vec2s at, float size);
// `openness` runs from 0 to 1.
void piece_draw_door(Canvas *canvas, vec2s at, float size, float openness);
// A goal that is asleep has a dot for each piece of food that is left, if they are few.
void piece_draw_goal(Canvas *canvas, vec2s at, float size, int food_left);
void piece_draw_flag(Canvas *canvas, vec2s at, float size);
void piece_draw_surface(Canvas *canvas, vec2s at, float size, Topology topology);
void piece_draw_scissors(Canvas *canvas, vec2s at, float size);
// This is an arrow key, which points along `way`.
void piece_draw_key(Canvas *canvas, vec2s at, float size, vec2s way, vec4s colour);
void piece_draw_cross(Canvas *canvas, vec2s at, float size);
// This draws what stands on such a tile at the start, if anything does.
void piece_draw_tile(Canvas *canvas, vec2s at, float size, Tile tile);
