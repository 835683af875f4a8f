#include "ai/local_view.h"

#include "rules/land.h"

#include <string.h>

enum {
    USUAL_SIZE = 11,
    // The compiler's vectors hold this many bytes, and a loop over whole ones needs no tail.
    VECTOR_BYTES = 16,
    MOST_CELLS = LOCAL_VIEW_MOST_SIZE * LOCAL_VIEW_MOST_SIZE + VECTOR_BYTES,
    // This marks a cell that needs a closer look.
    UNSURE = 255,
};

typedef struct {
    const World *world;
    Topology topology;
    int snake;
    // This is the stage that is deadly by the step.
    int closed_stage;
} Viewer;

// These are the cells of a view, row by row.
typedef struct {
    Cell cells[MOST_CELLS];
    Contents contents[MOST_CELLS];
    uint8_t seen[MOST_CELLS];
    uint8_t ways[MOST_CELLS];
    bool row_is_mirrored[LOCAL_VIEW_MOST_SIZE];
} Window;

// The cell is not solid.
static Seen look_closely(const Viewer *viewer, Cell cell, bool mirrored) {
    const World *world = viewer->world;
    if (viewer->closed_stage && world->zone.stages[cell] <= viewer->closed_stage) {
        return SEEN_WALL;
    }
    int occupant = world_occupant(world, cell);
    if (occupant == viewer->snake) {
        return SEEN_OWN_BODY;
    }
    if (occupant != SNAKE_NONE) {
        bool is_head = snake_head(&world->snakes[occupant]).cell == cell;
        return is_head ? SEEN_OTHER_HEAD : SEEN_OTHER_BODY;
    }
    if (world_feeds(world, cell, mirrored)) {
        return SEEN_FOOD;
    }
    if (tile_is_trigger(world->space->map.tiles[cell])) {
        return SEEN_TRIGGER;
    }
    int owner = world->land ? land_owner(world, cell) : SNAKE_NONE;
    if (owner == SNAKE_NONE) {
        return SEEN_FLOOR;
    }
    return world_are_allies(world, owner, viewer->snake) ? SEEN_OWN_LAND : SEEN_OTHER_LAND;
}

static inline __attribute__((always_inline)) void gather(const Viewer *viewer, SightLines *lines,
                                                         Segment head, int size, Window *window) {
    // The rows may take the slot of the line that they cross.
    Cell middles[LOCAL_VIEW_MOST_SIZE];
    uint8_t ways[LOCAL_VIEW_MOST_SIZE];
    SightLine backwards =
        sight_lines_find(lines, size, viewer->topology, head.cell, side_opposite(head.left_by));
    memcpy(middles, backwards.cells, size * sizeof(Cell));
    memcpy(ways, backwards.ways, size);
    const Contents *contents = viewer->world->contents;
    for (int row = 0; row < size; row++) {
        int first = row * size;
        if (ways[row] & WAY_IS_CLOSED) {
            memset(window->seen + first, SEEN_WALL, size);
            memset(window->contents + first, 0, size * sizeof(Contents));
            continue;
        }
        Segment middle = {.left_by = (uint8_t)side_opposite(ways[row] & WAY_SIDE),
                          .mirrored = head.mirrored != (bool)(ways[row] & WAY_IS_MIRRORED)};
        SightLine line = sight_lines_find(lines, size, viewer->topology, middles[row],
                                          turned_heading(middle, TURN_RIGHT));
        window->row_is_mirrored[row] = middle.mirrored;
        memcpy(window->cells + first, line.cells, size * sizeof(Cell));
        memcpy(window->seen + first, line.bare, size);
        memcpy(window->ways + first, line.ways, size);
        for (int column = 0; column < size; column++) {
            window->contents[first + column] = contents[line.cells[column]];
        }
    }
}

// This has no branch, so the compiler works on a vector of cells at once.
static inline void mark_contents(const Viewer *viewer, int count, Window *window) {
    Contents own = (Contents)(viewer->snake + 1);
    uint8_t all_unsure = viewer->world->land || viewer->closed_stage ? UNSURE : 0;
    for (int i = 0; i < count; i++) {
        Contents contents = window->contents[i];
        uint8_t bare = window->seen[i];
        uint8_t seen = contents != 0 ? UNSURE : bare;
        seen = contents == CONTENTS_FOOD ? SEEN_FOOD : seen;
        seen = contents == own ? SEEN_OWN_BODY : seen;
        window->seen[i] = bare == SEEN_WALL ? SEEN_WALL : seen | all_unsure;
    }
}

static inline __attribute__((always_inline)) void fill(const Viewer *viewer, SightLines *lines,
                                                       Segment head, int size, uint8_t *out) {
    int count = size * size;
    Window window;
    memset(window.seen + count, 0, VECTOR_BYTES);
    memset(window.contents + count, 0, VECTOR_BYTES * sizeof(Contents));
    gather(viewer, lines, head, size, &window);
    mark_contents(viewer, (count / VECTOR_BYTES + 1) * VECTOR_BYTES, &window);
    for (int i = 0; i < count; i++) {
        if (window.seen[i] != UNSURE) {
            const uint8_t *next = memchr(window.seen + i, UNSURE, count - i);
            if (!next) {
                break;
            }
            i = (int)(next - window.seen);
        }
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the size is above 0.
        bool line_is_mirrored = window.ways[i] & WAY_IS_MIRRORED;
        bool mirrored = window.row_is_mirrored[i / size] != line_is_mirrored;
        window.seen[i] = (uint8_t)look_closely(viewer, window.cells[i], mirrored);
    }
    memcpy(out, window.seen, count);
    out[count / 2] = SEEN_OWN_BODY;
}

static void prefetch_line(const SightLines *lines, uint32_t number) {
    const uint32_t *slot = sight_lines_slot(lines, lines->length, number);
    __builtin_prefetch(slot);
    __builtin_prefetch(slot + sight_line_size(lines->length) - 1);
}

void local_view_prefetch(const SightLines *lines, Segment head) {
    const Map *map = &lines->space->map;
    prefetch_line(lines, sight_line_number(map, head.cell, side_opposite(head.left_by)));
    uint32_t middle = sight_line_number(map, head.cell, turned_heading(head, TURN_RIGHT));
    for (int row = -lines->length / 2; row <= lines->length / 2; row++) {
        prefetch_line(lines, middle + row);
    }
}

void local_view_fill(SightLines *lines, const World *world, Tick tick, int snake, Segment head,
                     uint8_t *out) {
    const Viewer viewer = {.world = world,
                           .topology = fold_topology_on(world->fold, tick),
                           .snake = snake,
                           .closed_stage = zone_stage_on(&world->zone, tick)};
    // With a constant size, the compiler unrolls the loops.
    if (lines->length == USUAL_SIZE) {
        fill(&viewer, lines, head, USUAL_SIZE, out);
    } else {
        fill(&viewer, lines, head, lines->length, out);
    }
}
