// The one list of what stands on the map, which every view draws from. The floor, walls and portals
// are the map's own, and are not in it.
#pragma once

#include "rules/world.h"
#include "scene/geometry.h"

typedef struct Scene Scene;

typedef enum {
    THING_ITEM,
    THING_CRATE,
    THING_TARGET,
    THING_DOOR,
    THING_TRIGGER,
    THING_GOAL,
    THING_CHECKPOINT,
    THING_SNAKE,
    THING_GHOST,
    THING_BURST
} ThingKind;

typedef struct {
    ThingKind kind;
    // An item's ItemKind, a trigger's Topology, or the seat of a snake or its ghost.
    int which;
    // CELL_NONE for snakes, ghosts and bursts, which keep to no cell.
    Cell cell;
    // Its middle, or a snake's head, and how many cells it may reach from there.
    vec2s point;
    float reach;
    vec3s colour;
    // An item's width and height, as multiples of food's, and when it appeared by the scene's
    // clock.
    vec2s size;
    float born;
    // Whether a trigger works, a door is open, or the followed snake can eat an item.
    bool active;
    // From 0 to 1: `active` eased, or how far a burst has got.
    float progress;
    // The place of the next in the same cell plus one, or 0.
    int next;
} Thing;

typedef struct {
    Thing *items;
    int count;
    int capacity;
} ThingList;

// Owns its memory.
typedef struct {
    // Items are in the order of the world's own list.
    ThingList all;
    // Those that the map's tiles stand for, as they are at rest.
    ThingList fixed;
    // For each cell: the place of its first thing plus one, or 0; when its item appeared; and the
    // last update that saw that.
    int *first_in_cell;
    float *born;
    int *seen;
    int updates;
    float triggers_awake[TOPOLOGY_COUNT];
} Things;

void things_init(Things *things, const Map *map);
void things_free(Things *things);
// Lists them afresh, once the scene's poses are up to date.
void things_update(Things *things, const Scene *scene, float seconds);

vec3s item_colour(ItemKind kind);

// These step through a cell from the floor up, and end with NULL.
static inline const Thing *things_first_in(const Things *things, Cell cell) {
    return things->first_in_cell[cell] ? &things->all.items[things->first_in_cell[cell] - 1] : NULL;
}

static inline const Thing *things_next(const Things *things, const Thing *thing) {
    return thing->next ? &things->all.items[thing->next - 1] : NULL;
}

static inline bool thing_is_landmark(const Thing *thing) {
    return thing->kind == THING_TRIGGER || thing->kind == THING_GOAL ||
           thing->kind == THING_CHECKPOINT;
}
