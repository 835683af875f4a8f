#include "ui/layout.h"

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
