// Where a flat board is on the screen. North is always up, and nothing that a snake does moves it.
#pragma once

#include "scene/scene.h"
#include "ui/pieces.h"

// Beyond each open edge is a tab, as on a paper model, with its number this many cells out.
static const float TAB_DEPTH = 0.74f;

typedef struct {
    Canvas *canvas;
    const Scene *scene;
    // This is the map's north-west corner, and the width of a cell.
    vec2s corner;
    float cell;
} BoardFrame;

// The board is as large as fits in the box, with room for the tabs of any surface it may become.
BoardFrame board_frame_in(Canvas *canvas, const Scene *scene, Box box);

vec2s board_frame_point(const BoardFrame *frame, vec2s point);
vec2s board_frame_middle(const BoardFrame *frame, Cell cell);
// This is so many cells from the middle of the cell, towards that side.
vec2s board_frame_towards(const BoardFrame *frame, Cell cell, Side side, float cells);
// Returns how many cells from the middle of the cell the number of that side's crossing is.
float board_frame_reach(const BoardFrame *frame, Cell cell, Side side);
