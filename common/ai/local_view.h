// A local view is the cells round a head as the snake would find them, through seams and portals.
#pragma once

#include "ai/sight_lines.h"
#include "rules/world.h"

enum { LOCAL_VIEW_LEAST_SIZE = 3, LOCAL_VIEW_MOST_SIZE = SIGHT_LINE_MOST_CELLS };

// The lines seldom fit in the processor's cache. This starts to fetch those of a view that will
// soon be filled.
void local_view_prefetch(const SightLines *lines, Segment head);

// This fills as many rows as the lines have cells, each of that length. The head is in the middle,
// the first row is furthest ahead, and a row runs from its left to its right. Each cell is reached
// by going ahead or back first, and then sideways. The lines are those of the world's space.
void local_view_fill(SightLines *lines, const World *world, Tick tick, int snake, Segment head,
                     uint8_t *out);
