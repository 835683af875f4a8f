#include "rules/fold_value.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "rules/cutting.h"
#include "rules/land.h"

#include <stdlib.h>

enum { MOST_CELLS_WEIGHED = 128 * 128 };

static void weigh_claims(const World *world, int seat, Topology to, FoldValue *value) {
    ClaimList claims = {0};
    int *gains = alloc_zeroed((size_t)world->snake_capacity, sizeof *gains);
    land_find_fold_claims(world, to, &claims);
    for (int i = 0; i < claims.count; i++) {
        const Claim *claim = &claims.items[i];
        if (world_are_allies(world, claim->snake, seat)) {
            value->own_claim++;
        } else {
            value->rivals_claim = max_int(value->rivals_claim, ++gains[claim->snake]);
        }
    }
    free(gains);
    free(claims.items);
}

FoldValue fold_value_of(const World *world, int seat, Topology to) {
    FoldValue value = {0};
    for (int other = 0; world->rules.cuts && other < world->snake_capacity; other++) {
        if (world->snakes[other].alive) {
            *(world_are_allies(world, seat, other) ? &value.own_cut : &value.rivals_cut) +=
                cutting_cells_at_risk(world, other, world->fold.to, to,
                                      FOLD_TICKS / TICKS_PER_STEP);
        }
    }
    if (world->land && map_cell_count(&world->space->map) <= MOST_CELLS_WEIGHED) {
        weigh_claims(world, seat, to, &value);
    }
    return value;
}
