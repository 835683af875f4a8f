#include "ai/local_view.h"

#include "rules/land.h"

#include <stddef.h>
#include <string.h>

typedef struct {
    const World *world;
    Topology topology;
    int snake;
    // This is the stage that is deadly by the step.
    int closed_stage;
} Viewer;

// This is what a cell with nothing on it shows.
static const uint8_t BARE[TILE_COUNT] = {
    [TILE_WALL] = SEEN_WALL,
    [TILE_GLASS] = SEEN_WALL,
    [TILE_GAP] = SEEN_WALL,
    [TILE_FIRST_TRIGGER + TOPOLOGY_PLANE] = SEEN_TRIGGER,
    [TILE_FIRST_TRIGGER + TOPOLOGY_SPHERE] = SEEN_TRIGGER,
    [TILE_FIRST_TRIGGER + TOPOLOGY_TORUS] = SEEN_TRIGGER,
    [TILE_FIRST_TRIGGER + TOPOLOGY_KLEIN] = SEEN_TRIGGER,
    [TILE_FIRST_TRIGGER + TOPOLOGY_PROJECTIVE] = SEEN_TRIGGER,
};

// `left_by` is the way that it is going.
static inline Segment walk(const Viewer *viewer, Segment from) {
    if (from.cell == CELL_NONE) {
        return from;
    }
    Link link = space_link(viewer->world->space, viewer->topology, from.cell, from.left_by);
    return segment_through(link, from.mirrored);
}

static uint8_t look_at(const Viewer *viewer, Segment place) {
    const World *world = viewer->world;
    Cell cell = place.cell;
    Tile tile = cell == CELL_NONE ? TILE_WALL : world->space->map.tiles[cell];
    if (tile_is_solid(tile) ||
        (viewer->closed_stage && world->zone.stages[cell] <= viewer->closed_stage)) {
        return SEEN_WALL;
    }
    int occupant = world_occupant(world, cell);
    if (occupant != SNAKE_NONE) {
        if (occupant == viewer->snake) {
            return SEEN_OWN_BODY;
        }
        return snake_head(&world->snakes[occupant]).cell == cell ? SEEN_OTHER_HEAD
                                                                 : SEEN_OTHER_BODY;
    }
    if (world_feeds(world, cell, place.mirrored)) {
        return SEEN_FOOD;
    }
    if (tile_is_trigger(tile)) {
        return SEEN_TRIGGER;
    }
    int owner = world->land ? land_owner(world, cell) : SNAKE_NONE;
    if (owner == SNAKE_NONE) {
        return SEEN_FLOOR;
    }
    return world_are_allies(world, owner, viewer->snake) ? SEEN_OWN_LAND : SEEN_OTHER_LAND;
}

// This keeps what it needs in registers, and leaves the rest to look_at.
static inline __attribute__((always_inline)) void look_along(const Viewer *viewer, Segment place,
                                                             Turn turn, int reach, uint8_t *out,
                                                             ptrdiff_t stride) {
    const World *world = viewer->world;
    const uint8_t *tiles = world->space->map.tiles;
    const uint8_t *has_row = world->space->has_row;
    const uint8_t *has_food = world->has_food;
    const uint16_t *occupants = world->occupants;
    unsigned is_painted = world->land || viewer->closed_stage;
    Cell cell = place.cell;
    Side side = turned_heading(place, turn);
    bool mirrored = place.mirrored;
    int offset = world->space->neighbour_offset[side];
    for (int i = 0; i < reach && cell != CELL_NONE; i++) {
        if (bits_get(has_row, cell)) {
            Link link = space_link(world->space, viewer->topology, cell, side);
            if (link.cell == CELL_NONE) {
                return;
            }
            side = side_opposite(link.entry);
            mirrored ^= link.mirrored;
            offset = world->space->neighbour_offset[side];
            cell = link.cell - offset;
        }
        cell += offset;
        out += stride;
        // One branch for all three is faster than one for each.
        if (occupants[cell] | bits_get(has_food, cell) | is_painted) {
            *out = look_at(viewer, (Segment){.cell = cell, .mirrored = mirrored});
        } else {
            *out = BARE[tiles[cell]];
        }
    }
}

// This returns whether the window is a plain square of the map, with no border or portal in it.
static bool is_square(const Space *space, Cell head, int size) {
    int width = space->map.width;
    Cell corner = head - size / 2 * (width + 1);
    if (corner < 0 || size > BITS_MOST_RUN ||
        corner + (size - 1) * (width + 1) >= map_cell_count(&space->map)) {
        return false;
    }
    for (int row = 0; row < size; row++) {
        if (bits_get_run(space->has_row, corner + row * width, size)) {
            return false;
        }
    }
    return true;
}

// Most windows are such, and need no links.
static void fill_square(const Viewer *viewer, Segment head, int size, uint8_t *out) {
    const World *world = viewer->world;
    int width = world->space->map.width;
    int reach = size / 2;
    Side right = turned_heading(head, TURN_RIGHT);
    int across = side_dx(right) - side_dx(head.left_by) * size;
    int down = side_dy(right) - side_dy(head.left_by) * size;

    for (int y = 0; y < size; y++) {
        Cell first = head.cell + (y - reach) * width - reach;
        uint8_t *row = out + size * size / 2 + (ptrdiff_t)((y - reach) * down - reach * across);
        const uint8_t *tiles = world->space->map.tiles + first;
        const uint16_t *occupants = world->occupants + first;
        uint64_t wanted = bits_get_run(world->has_food, first, size);
        for (ptrdiff_t x = 0; x < size; x++) {
            row[x * across] = BARE[tiles[x]];
            wanted |= (uint64_t)(occupants[x] != 0) << x;
        }
        for (; wanted; wanted &= wanted - 1) {
            ptrdiff_t x = __builtin_ctzll(wanted);
            row[x * across] =
                look_at(viewer, (Segment){.cell = first + (Cell)x, .mirrored = head.mirrored});
        }
    }
}

static void fill_by_walking(const Viewer *viewer, Segment head, int size, uint8_t *out) {
    int reach = size / 2;
    memset(out, SEEN_WALL, (size_t)size * size);
    uint8_t *middle = out + size * size / 2;
    for (int way = -1; way <= 1; way += 2) {
        bool goes_back = way > 0;
        Segment place = head;
        if (goes_back) {
            place.left_by = (uint8_t)side_opposite(head.left_by);
            place = walk(viewer, place);
        }
        for (int row = goes_back ? 1 : 0; row <= reach; row++) {
            uint8_t *centre = middle + (ptrdiff_t)way * row * size;
            *centre = look_at(viewer, place);
            look_along(viewer, place, TURN_LEFT, reach, centre, way);
            look_along(viewer, place, TURN_RIGHT, reach, centre, -way);
            place = walk(viewer, place);
        }
    }
}

void local_view_fill(const World *world, Tick tick, int snake, Segment head, int size,
                     uint8_t *out) {
    const Viewer viewer = {.world = world,
                           .topology = fold_topology_on(world->fold, tick),
                           .snake = snake,
                           .closed_stage = zone_stage_on(&world->zone, tick)};
    if (!world->land && !viewer.closed_stage && is_square(world->space, head.cell, size)) {
        fill_square(&viewer, head, size, out);
    } else {
        fill_by_walking(&viewer, head, size, out);
    }
    out[size * size / 2] = SEEN_OWN_BODY;
}
