// Putting tiles on a map: strokes, rectangles and fills, which all carry on through seams.
#pragma once

#include "document/symmetry.h"

// This borrows the map and its links.
typedef struct {
    Map *map;
    const Space *links;
    Tile tile;
    Symmetry symmetry;
} Paint;

// This does nothing for CELL_NONE.
void paint_cell(const Paint *paint, Cell cell);
void paint_area(const Paint *paint, Area area);
// This paints all the cells that are joined to this one and have its tile.
void paint_fill(const Paint *paint, Cell cell);

// A pen goes where a snake would, as the pointer moves over the unrolled map. So it jumps at a
// portal, and may come out turned or mirrored.
typedef struct {
    Spot pointer;
    // It is off the map only beyond the edge of a flat plane.
    Spot place;
    // For each way that the pointer can go, this has the way that the pen then goes.
    Side ways[SIDE_COUNT];
} Pen;

// This paints the spot, which is on the map.
Pen pen_put_down(const Paint *paint, Spot spot);
// This paints a straight path with no diagonal steps, so that a snake can follow it.
void pen_move(Pen *pen, const Paint *paint, Spot to);
