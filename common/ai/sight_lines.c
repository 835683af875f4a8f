#include "ai/sight_lines.h"

#include "base/alloc.h"
#include "rules/world.h"

#include <stdlib.h>

SightLines sight_lines_create(const Space *space, int length, int wanted) {
    SightLines lines = {.space = space, .length = length, .slot_count = 1};
    while (lines.slot_count < (uint32_t)wanted) {
        lines.slot_count *= 2;
    }
    lines.slots = alloc_zeroed(lines.slot_count * sight_line_size(length), sizeof *lines.slots);
    return lines;
}

void sight_lines_free(SightLines *lines) {
    free(lines->slots);
    *lines = (SightLines){0};
}

static Seen bare_look(Tile tile) {
    if (tile_is_solid(tile)) {
        return SEEN_WALL;
    }
    return tile_is_trigger(tile) ? SEEN_TRIGGER : SEEN_FLOOR;
}

// `left_by` is the way that it is going.
static void trace_half(const SightLines *lines, Topology topology, Segment place, int step,
                       SightLine line) {
    for (int i = lines->length / 2; i >= 0 && i < lines->length; i += step) {
        if (place.cell == CELL_NONE) {
            line.cells[i] = 0;
            line.bare[i] = SEEN_WALL;
            line.ways[i] = WAY_IS_CLOSED;
            continue;
        }
        Side way = step > 0 ? place.left_by : side_opposite(place.left_by);
        line.cells[i] = place.cell;
        line.bare[i] = (uint8_t)bare_look(lines->space->map.tiles[place.cell]);
        line.ways[i] = (uint8_t)(way | (place.mirrored ? WAY_IS_MIRRORED : 0));
        place = segment_through(space_link(lines->space, topology, place.cell, place.left_by),
                                place.mirrored);
    }
}

void sight_line_trace(const SightLines *lines, Topology topology, Cell middle, Side side,
                      SightLine line) {
    trace_half(lines, topology, (Segment){.cell = middle, .left_by = (uint8_t)side}, 1, line);
    trace_half(lines, topology, (Segment){.cell = middle, .left_by = (uint8_t)side_opposite(side)},
               -1, line);
}
