// A sight line is a straight row of cells, which carries on through seams, portals and walls. A
// snake's view is made of them, and it needs nearly the same ones at each step, so they are cached.
#pragma once

#include "rules/snake.h"
#include "space/space.h"

enum { SIGHT_LINE_MOST_CELLS = 63 };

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

// Each array has an entry for each of the line's cells. Past a closed side the cell is 0, and looks
// like a wall.
typedef struct {
    Cell *cells;
    // This is the Seen of the cell with nothing on it.
    uint8_t *bare;
    // This has the Side towards which the line runs there, and the flags below.
    uint8_t *ways;
} SightLine;

// It is mirrored in relation to the line's middle.
enum { WAY_SIDE = 3, WAY_IS_MIRRORED = 4, WAY_IS_CLOSED = 8 };

// This borrows the space.
typedef struct {
    const Space *space;
    // This is odd.
    int length;
    // A line has one of these slots, which it shares with others. There is a power of two of them.
    uint32_t slot_count;
    // Each slot has its line's key, and then the line's arrays.
    uint32_t *slots;
} SightLines;

// It keeps at least `wanted` lines.
SightLines sight_lines_create(const Space *space, int length, int wanted);
void sight_lines_free(SightLines *lines);

void sight_line_trace(const SightLines *lines, Topology topology, Cell middle, Side side,
                      SightLine line);

// This is in words of a slot.
static inline size_t sight_line_size(int length) {
    return 1 + (size_t)length + ((size_t)length + 1) / 2;
}

// Lines that lie side by side have neighbouring numbers, since a view reads them together.
static inline uint32_t sight_line_number(const Map *map, Cell middle, Side side) {
    Cell transposed = map_x(map, middle) * map->height + map_y(map, middle);
    return side * map_cell_count(map) + (side_dx(side) ? transposed : middle);
}

// `length` is that of the lines. It is given here and below so that it can be a constant.
static inline uint32_t *sight_lines_slot(const SightLines *lines, int length, uint32_t number) {
    return lines->slots + (number & (lines->slot_count - 1)) * sight_line_size(length);
}

// The line is good until the next call.
static inline SightLine sight_lines_find(SightLines *lines, int length, Topology topology,
                                         Cell middle, Side side) {
    uint32_t number = sight_line_number(&lines->space->map, middle, side);
    uint32_t *slot = sight_lines_slot(lines, length, number);
    uint8_t *bytes = (uint8_t *)(slot + 1 + length);
    SightLine line = {.cells = (Cell *)(slot + 1), .bare = bytes, .ways = bytes + length};
    uint32_t key = 1 + number * TOPOLOGY_COUNT + topology;
    if (*slot != key) {
        *slot = key;
        sight_line_trace(lines, topology, middle, side, line);
    }
    return line;
}
