// These are the rules by which cells change hands in territory.
#pragma once

#include "rules/world.h"

void land_give(World *world, Cell cell, int seat);
void land_clear_seat(World *world, int seat);

// These are stages of a tick. The first runs as the links change, and the second after the
// collisions.
void land_resolve_fold(World *world);
void land_resolve_steps(World *world);

// This adds what each living snake would claim if the links became these now. No cell comes twice.
void land_find_fold_claims(const World *world, Topology topology, ClaimList *claims);
// This adds the cells that the snake cuts off by painting its head's cell. It returns whether that
// closed a loop, and then sets `kind`.
bool land_find_loop_claims(const World *world, int seat, ClaimList *claims, CaptureKind *kind);

void claim_list_add(ClaimList *claims, Cell cell, int seat);

// This returns SNAKE_NONE if it has none.
static inline int land_owner(const World *world, Cell cell) {
    return world->land->owners[cell] - 1;
}

// Team-mates share their land.
static inline bool land_belongs_to(const World *world, Cell cell, int seat) {
    int owner = land_owner(world, cell);
    return owner != SNAKE_NONE && world_are_allies(world, owner, seat);
}
