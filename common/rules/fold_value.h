// What firing a fold now would bring, as far as can be told from the board as it is.
#pragma once

#include "rules/forecast.h"

typedef struct {
    // Cells of the snake's side, and of all the others.
    int own_cut;
    int rivals_cut;
    // Cells of land that its side would claim, and the most that any rival would.
    int own_claim;
    int rivals_claim;
} FoldValue;

// On a large map, where it would take too long, the claims stay 0.
FoldValue fold_value_of(const World *world, int seat, Topology to);
