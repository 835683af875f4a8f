#include "ui/layout.h"

#include "base/numbers.h"

static float at_most(float wanted, float available) {
    return fmaxf(fminf(wanted, available), 0);
}

Box cut_top(Box *space, float height, float gap) {
    Box part = *space;
    part.height = at_most(height, space->height);
    float used = at_most(part.height + gap, space->height);
    space->y += used;
    space->height -= used;
    return part;
}

Box cut_bottom(Box *space, float height, float gap) {
    Box part = *space;
    part.height = at_most(height, space->height);
    part.y += space->height - part.height;
    space->height -= at_most(part.height + gap, space->height);
    return part;
}

Box cut_left(Box *space, float width, float gap) {
    Box part = *space;
    part.width = at_most(width, space->width);
    float used = at_most(part.width + gap, space->width);
    space->x += used;
    space->width -= used;
    return part;
}

Box cut_right(Box *space, float width, float gap) {
    Box part = *space;
    part.width = at_most(width, space->width);
    part.x += space->width - part.width;
    space->width -= at_most(part.width + gap, space->width);
    return part;
}

Box cut_column(Box *space, int count, float gap) {
    return cut_left(space, (space->width + gap) / (float)count - gap, gap);
}

Box box_inset(Box box, float across, float down) {
    return box_centred(box, box.width - 2 * across, box.height - 2 * down);
}

Box box_centred(Box box, float width, float height) {
    Box part = {.width = at_most(width, box.width), .height = at_most(height, box.height)};
    part.x = box.x + (box.width - part.width) / 2;
    part.y = box.y + (box.height - part.height) / 2;
    return part;
}

Box box_shared(Box first, Box second) {
    Box part = {.x = fmaxf(first.x, second.x), .y = fmaxf(first.y, second.y)};
    part.width = at_most(first.x + first.width - part.x, second.x + second.width - part.x);
    part.height = at_most(first.y + first.height - part.y, second.y + second.height - part.y);
    return part;
}

static int columns_that_fit(const Box *space, float least_width, float gap) {
    return max_int((int)((space->width + gap) / (least_width + gap)), 1);
}

Grid grid_of(Box *space, float least_width, float height, float gap) {
    return (Grid){.space = space,
                  .columns = columns_that_fit(space, least_width, gap),
                  .height = height,
                  .gap = gap};
}

Box cut_cell(Grid *grid) {
    if (grid->cells_left == 0) {
        grid->row = cut_top(grid->space, grid->height, grid->gap);
        grid->cells_left = grid->columns;
    }
    return cut_column(&grid->row, grid->cells_left--, grid->gap);
}

Columns columns_begin(Box *space, int most, float least_width, float gap) {
    Columns columns = {.space = space,
                       .count = min_int(most, columns_that_fit(space, least_width, gap))};
    Box rest = *space;
    for (int i = 0; i < columns.count; i++) {
        columns.boxes[i] = cut_column(&rest, columns.count - i, gap);
    }
    return columns;
}

Box *column_at(Columns *columns, int index) {
    return &columns->boxes[min_int(index, columns->count - 1)];
}

void columns_end(Columns *columns) {
    float used = 0;
    for (int i = 0; i < columns->count; i++) {
        used = fmaxf(used, columns->boxes[i].y - columns->space->y);
    }
    cut_top(columns->space, used, 0);
}
