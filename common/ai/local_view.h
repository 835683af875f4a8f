// A local view is the cells round a head as the snake would find them, through seams and portals.
#pragma once

#include "rules/world.h"

enum { LOCAL_VIEW_LEAST_SIZE = 3, LOCAL_VIEW_MOST_SIZE = 63 };

// Testers' programs know these numbers.
typedef enum {
    SEEN_FLOOR,
    SEEN_WALL,
    SEEN_FOOD,
    SEEN_OWN_BODY,
    SEEN_OTHER_BODY,
    SEEN_OTHER_HEAD,
    SEEN_TRIGGER,
    SEEN_OWN_LAND,
    SEEN_OTHER_LAND
} Seen;

// This fills `size` rows of `size`, which is odd. The head is in the middle, the first row is
// furthest ahead, and a row runs from its left to its right. Each cell is reached by going ahead or
// back first, and then sideways.
void local_view_fill(const World *world, Tick tick, int snake, Segment head, int size,
                     uint8_t *out);
