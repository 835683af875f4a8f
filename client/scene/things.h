// The one list of what stands on the map, which every view draws from. The floor, walls and portals
// are the map's own, and are not in it.
#pragma once

#include "rules/match.h"
#include "scene/slide_hint.h"
#include "scene/snake_pose.h"

enum { MOST_BURSTS = 48 };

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
    THING_SLIDE_ARROW,
    THING_BURST
} ThingKind;

typedef struct {
    ThingKind kind;
    // This is an item's ItemKind, a trigger's Topology, or the seat of a snake or its ghost.
    int which;
    // The cell is CELL_NONE for snakes, ghosts, the arrow and bursts, which no cell lists.
    Cell cell;
    // The point is the thing's middle, or a snake's head. It may reach this many cells from there.
    vec2s point;
    float reach;
    vec3s colour;
    // An item's size is a multiple of food's width and height. It was born by the scene's clock.
    vec2s size;
    float born;
    // Whether a trigger works, a door is open, a goal is awake, or the followed snake can eat an
    // item.
    bool active;
    // Progress runs from 0 to 1. It is `active` eased, or how far a burst has got.
    float progress;
    // This is the place of the next thing in the same cell plus one, or 0.
    int next;
} Thing;

typedef struct {
    Thing *items;
    int count;
    int capacity;
} ThingList;

// A box as it is drawn.
typedef struct {
    Cell cell;
    // This much of its way into the cell is still to go.
    float slide;
} CratePose;

// Owns its memory.
typedef struct {
    // Items are in the order of the world's own list.
    ThingList all;
    // The map's tiles stand for these, as they are at rest.
    ThingList fixed;
    // For each cell, these hold the place of its first thing plus one, or 0; when its item
    // appeared; and the last update that saw that.
    int *first_in_cell;
    float *born;
    int *seen;
    int updates;
    // These ease from 0 to 1 as triggers become ready and doors open.
    float triggers_ready[TOPOLOGY_COUNT];
    float doors_open;
    CratePose *crates;
    // A burst is over once its progress is 1.
    Thing bursts[MOST_BURSTS];
    int next_burst;
} Things;

typedef struct {
    const Match *match;
    // Each seat has a pose, which is up to date.
    const SnakePose *poses;
    // The rest is as in a Scene and its SceneMoment.
    SlideHint slide_hint;
    int followed;
    double clock;
    float seconds;
    float pace;
} ThingsMoment;

void things_init(Things *things, const Match *match);
void things_free(Things *things);

// A new burst takes the place of the oldest.
void things_add_burst(Things *things, vec2s point, vec3s colour, float reach);
// Ends every burst, and takes them off the list.
void things_end_bursts(Things *things);
// Crates that have moved either slide into their new cells, or are there at once.
void things_note_crates(Things *things, const Board *board, bool sliding);
// Animates the things and lists them afresh.
void things_update(Things *things, const ThingsMoment *moment);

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
