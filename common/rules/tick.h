// The rules play one tick for all snakes at once. docs/rules.md has them in words.
#pragma once

#include "rules/world.h"

// This plays the next tick with each snake's `turn` and `boosting`, and fills `world->steps`.
void tick_play(World *world);

// This is what steering and sliding need to know of a snake, real or forecast.
typedef struct {
    Segment head;
    Cell neck;
    Turn slide_side;
} HeadState;

// This steers and slides: sets the head's `left_by` to the side that it leaves by, and returns that
// side's link.
Link head_state_steer(HeadState *head_state, const World *world, Topology topology, Turn turn);

// This returns the fold after a surviving head enters `cell` on `tick`.
Fold fold_after_entering(Fold fold, const World *world, Cell cell, Tick tick);
