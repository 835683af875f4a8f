// Snakes can carry folds and fire them, and the new links cut bodies.
#pragma once

#include "rules/world.h"

// This long passes from the start of one fold until another can be fired.
enum { FIRING_REST_TICKS = 5 * TICKS_PER_SECOND };

// This returns whether a head that is on the cell on that tick takes the fold of its trigger.
bool cutting_offers_fold(const World *world, Fold fold, Cell cell, Tick tick);
// This returns false, and changes nothing, unless the snake can fire on the coming tick.
bool cutting_fire(World *world, int seat);

// This returns whether the link from this side is another in the second topology.
bool cutting_tears(const Space *space, Topology from, Topology to, Cell cell, Side side);
// This returns how many cells of the snake, from its head, lie before the first joint that such a
// fold tears.
int cutting_cells_kept(const World *world, int seat, Topology from, Topology to);
// This returns how many cells it would lose to a fold that cuts after that many more steps, unless
// it crosses a seam meanwhile.
int cutting_cells_at_risk(const World *world, int seat, Topology from, Topology to, int steps);

// These are stages of a tick. The first runs as the links change, and the second after the
// collisions.
void cutting_cut_snakes(World *world);
void cutting_pick_up_folds(World *world);

static inline bool cutting_can_fire_on(Fold fold, Tick tick) {
    return tick >= fold.started + FIRING_REST_TICKS;
}

typedef struct {
    // These are cells of the snake's side, and of all the others.
    int own_cut;
    int rivals_cut;
    // These are cells of land that its side would claim, and the most that any rival would.
    int own_claim;
    int rivals_claim;
} FoldValue;

// On a large map, where it would take too long, the claims stay 0.
FoldValue fold_value_of(const World *world, int seat, Topology to);
