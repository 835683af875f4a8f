// Where the followed snake's head and the cells straight ahead of it are in the picture.
#pragma once

#include "panes/inside_frame.h"
#include "ui/canvas.h"

enum { WAY_AHEAD_CELLS = 6 };

typedef struct {
    // The head comes first, and then its cell. Each box holds the whole of a cell.
    Box boxes[WAY_AHEAD_CELLS + 2];
    int count;
} WayAhead;

// The way goes over seams, and through walls and portals. It is empty without a living snake, and
// in the views from its eyes. Only the unfolded view uses `inside_frame`.
WayAhead way_ahead_find(const Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame);

// Returns how far the box is from the nearest of the others that is not empty. It is negative if
// they overlap.
float gap_to_nearest(Box box, const Box *others, int count);
