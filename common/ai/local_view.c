#include "ai/local_view.h"

#include "rules/land.h"

#include <stddef.h>

typedef struct {
    const World *world;
    Topology topology;
    int snake;
    // The stage that is deadly by the step.
    int closed_stage;
} Viewer;

// `left_by` is the way that it is going.
static inline Segment walk(const Viewer *viewer, Segment from) {
    return from.cell == CELL_NONE
               ? from
               : segment_through(
                     space_link(viewer->world->space, viewer->topology, from.cell, from.left_by),
                     from.mirrored);
}

static inline uint8_t look_at(const Viewer *viewer, Segment place) {
    const World *world = viewer->world;
    Cell cell = place.cell;
    Tile tile = cell == CELL_NONE ? TILE_WALL : world->space->map.tiles[cell];
    if (tile_is_solid(tile) ||
        (viewer->closed_stage && world->zone.stages[cell] <= viewer->closed_stage)) {
        return SEEN_WALL;
    }
    int occupant = world_occupant(world, cell);
    if (occupant != SNAKE_NONE) {
        return occupant == viewer->snake
                   ? SEEN_OWN_BODY
                   : SEEN_OTHER_BODY + (snake_head(&world->snakes[occupant]).cell == cell);
    }
    if (world_feeds(world, cell, place.mirrored)) {
        return SEEN_FOOD;
    }
    if (tile_is_trigger(tile)) {
        return SEEN_TRIGGER;
    }
    int owner = world->land ? land_owner(world, cell) : SNAKE_NONE;
    return owner == SNAKE_NONE ? SEEN_FLOOR
                               : SEEN_OTHER_LAND - world_are_allies(world, owner, viewer->snake);
}

static inline void look_along(const Viewer *viewer, Segment place, Turn turn, int reach,
                              uint8_t *out, ptrdiff_t stride) {
    place.left_by = (uint8_t)turned_heading(place, turn);
    for (int i = 1; i <= reach; i++) {
        place = walk(viewer, place);
        out[i * stride] = look_at(viewer, place);
    }
}

void local_view_fill(const World *world, Tick tick, int snake, Segment head, int size,
                     uint8_t *out) {
    const Viewer viewer = {world, fold_topology_on(world->fold, tick), snake,
                           zone_stage_on(&world->zone, tick)};
    int reach = size / 2;
    uint8_t *middle = out + size * size / 2;
    for (int way = -1; way <= 1; way += 2) {
        bool goes_back = way > 0;
        Segment place = head;
        place.left_by = (uint8_t)(goes_back ? side_opposite(head.left_by) : head.left_by);
        place = goes_back ? walk(&viewer, place) : place;
        for (int row = goes_back; row <= reach; row++, place = walk(&viewer, place)) {
            uint8_t *centre = middle + (ptrdiff_t)way * row * size;
            *centre = look_at(&viewer, place);
            look_along(&viewer, place, TURN_LEFT, reach, centre, way);
            look_along(&viewer, place, TURN_RIGHT, reach, centre, -way);
        }
    }
    *middle = SEEN_OWN_BODY;
}
