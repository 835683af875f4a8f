// The one way in which screens place things. A screen starts with a box of free space, and cuts
// each part off one of its sides. A part never reaches outside the space, and the space no longer
// has it, so two parts cannot overlap. Where too little is left, a part is smaller than was asked.
#pragma once

#include "scene/geometry.h"

typedef struct {
    float x;
    float y;
    float width;
    float height;
} Box;

// Each returns the part. The gap between the part and what is left belongs to neither.
Box cut_top(Box *space, float height, float gap);
Box cut_bottom(Box *space, float height, float gap);
Box cut_left(Box *space, float width, float gap);
Box cut_right(Box *space, float width, float gap);
// Cuts the first of `count` columns of equal width.
Box cut_column(Box *space, int count, float gap);

// These two return a part of the box, for when nothing else is to go in it.
Box box_inset(Box box, float across, float down);
Box box_centred(Box box, float width, float height);

static inline vec2s box_middle(Box box) {
    return v2(box.x + box.width / 2, box.y + box.height / 2);
}

static inline bool box_holds(Box box, vec2s point) {
    return point.x >= box.x && point.x <= box.x + box.width && point.y >= box.y &&
           point.y <= box.y + box.height;
}

// Returns the part that the two boxes share, which has no area if they are apart.
Box box_shared(Box first, Box second);

// Cells of one size, which fill the top of a space row by row.
typedef struct {
    Box *space;
    int columns;
    float height;
    float gap;
    // This is what is left of the latest row.
    Box row;
    int cells_left;
} Grid;

// It has as many columns of the least width as fit, and at least one.
Grid grid_of(Box *space, float least_width, float height, float gap);
Box cut_cell(Grid *grid);

enum { MOST_COLUMNS = 4 };

// Spaces side by side, each of which is filled from the top to a length of its own.
typedef struct {
    Box *space;
    Box boxes[MOST_COLUMNS];
    int count;
} Columns;

// There are fewer than `most` where they would be narrower than the least width.
Columns columns_begin(Box *space, int most, float least_width, float gap);
// What is meant for a column that there is no room for goes on in the last one.
Box *column_at(Columns *columns, int index);
// Cuts as much off the space as the longest column has used.
void columns_end(Columns *columns);
