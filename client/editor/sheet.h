// Draws the map that is being edited, flat, with all that is marked on it.
#pragma once

#include "editor/editor.h"

// Where the sheet is on a canvas. Nothing is drawn outside the canvas's clip.
typedef struct {
    Canvas *canvas;
    // These are the map's north-west corner, and the width of a cell.
    vec2s corner;
    float cell;
    // The picture will be folded, so edges that are joined need nothing to show it.
    bool is_folded;
} SheetFrame;

static inline vec2s sheet_place(const SheetFrame *frame, vec2s point) {
    return add2(frame->corner, scale2(point, frame->cell));
}

static inline vec2s sheet_point_at(const SheetFrame *frame, vec2s place) {
    return scale2(sub2(place, frame->corner), 1 / frame->cell);
}

// The sheet is as large as fits in the box, with room round it for its seams.
SheetFrame sheet_frame_in(Canvas *canvas, const Map *map, Box box);
BoardColours sheet_colours(const Editor *editor);

// The first draws the map, and the second what the tools and the pointer add to it.
void sheet_draw(const SheetFrame *frame, Editor *editor);
void sheet_draw_tool(const SheetFrame *frame, Editor *editor);
// This draws one tile with its ground, as the sheet has it.
void sheet_draw_tile(Canvas *canvas, vec2s at, float size, Tile tile, const BoardColours *colours);

// These are parts of sheet_draw.
void sheet_draw_sides(const SheetFrame *frame, const Editor *editor);
void sheet_draw_solution(const SheetFrame *frame, const SolutionPlayer *player);
