// Who owns each cell in territory, and the rules by which cells change hands.
#pragma once

#include "rules/world.h"
#include "space/cell_set.h"

typedef enum {
    CAPTURE_BY_LOOP,
    CAPTURE_BY_FOLD,
    // A loop closed and took nothing: its two sides are still joined, or are the same size.
    LOOP_NOT_SEPARATING,
    LOOP_BETWEEN_EQUALS
} CaptureKind;

typedef struct {
    CaptureKind kind;
    int snake;
    // How many changed hands.
    int cells;
} Capture;

typedef struct {
    int count;
    // Every cell that it owns, and some that it has lost since.
    CellList cells;
} Holding;

typedef struct {
    Cell cell;
    int snake;
} Claim;

// Starts as {0}.
typedef struct {
    Claim *items;
    int count;
    int capacity;
} ClaimList;

// Working space for one piece of a search. Cells that have been looked beyond come first.
typedef struct {
    CellList cells;
    int expanded;
} PieceSearch;

// Owns all that it points to.
struct Land {
    // For each cell: the seat that owns it plus one, or 0.
    uint16_t *owners;
    // For each seat.
    Holding *holdings;
    // What the last tick did. A snake has at most one for a fold, and one for its step.
    Capture *captures;
    int capture_count;

    // The rest is working space.
    ClaimList claims;
    CellSet seen;
    uint16_t *marks;
    PieceSearch searches[SIDE_COUNT];
};

// Gives the world land, with no owners.
void land_create(World *world);
void land_destroy(World *world);

void land_give(World *world, Cell cell, int seat);
void land_clear_seat(World *world, int seat);

// The stages of a tick: as the links change, and after the collisions.
void land_settle_fold(World *world);
void land_settle_steps(World *world);

// Adds what each living snake would claim if the links became these now. No cell comes twice.
void land_find_fold_claims(const World *world, Topology topology, ClaimList *claims);
// Adds the cells that the snake cuts off by painting its head's cell. Returns whether that closed
// a loop, and then sets `kind`.
bool land_find_loop_claims(const World *world, int seat, ClaimList *claims, CaptureKind *kind);

void claim_list_add(ClaimList *claims, Cell cell, int seat);

// SNAKE_NONE if it has none.
static inline int land_owner(const World *world, Cell cell) {
    return world->land->owners[cell] - 1;
}

// Team-mates share their land.
static inline bool land_belongs_to(const World *world, Cell cell, int seat) {
    int owner = land_owner(world, cell);
    return owner != SNAKE_NONE && world_are_allies(world, owner, seat);
}
