#include "rules/cutting.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "rules/land.h"

#include <stdlib.h>

bool cutting_offers_fold(const World *world, Fold fold, Cell cell, Tick tick) {
    Tile tile = world->space->map.tiles[cell];
    return tile_is_trigger(tile) && trigger_topology(tile) != fold.to &&
           tick >= world->triggers_ready[trigger_topology(tile)];
}

bool cutting_fire(World *world, int seat) {
    Snake *snake = &world->snakes[seat];
    Tick tick = world->tick + 1;
    if (!snake->alive || !snake->held.present || snake->held.to == world->fold.to ||
        tick < world->first_step || !cutting_can_fire_on(world->fold, tick)) {
        return false;
    }
    snake->held.present = false;
    world_start_fold(world, snake->held.to, tick, seat);
    return true;
}

bool cutting_tears(const Space *space, Topology from, Topology to, Cell cell, Side side) {
    Link before = space_link(space, from, cell, side);
    Link after = space_link(space, to, cell, side);
    return before.cell != CELL_NONE && (before.cell != after.cell || before.entry != after.entry ||
                                        before.mirrored != after.mirrored);
}

int cutting_cells_kept(const World *world, int seat, Topology from, Topology to) {
    const Snake *snake = &world->snakes[seat];
    int kept = 1;
    for (; kept < snake->cell_count; kept++) {
        Segment behind = snake_segment(snake, snake->head_number - kept);
        if (cutting_tears(world->space, from, to, behind.cell, behind.left_by)) {
            break;
        }
    }
    return kept;
}

int cutting_cells_at_risk(const World *world, int seat, Topology from, Topology to, int steps) {
    const Snake *snake = &world->snakes[seat];
    int behind = snake->cell_count - cutting_cells_kept(world, seat, from, to);
    int dropped_by_then = world->rules.keeps_tails ? 0 : max_int(steps - snake->doubled, 0);
    return max_int(behind - dropped_by_then, 0);
}

void cutting_cut_snakes(World *world) {
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        const Snake *snake = &world->snakes[seat];
        if (!snake->alive) {
            continue;
        }
        int lost = cutting_cells_at_risk(world, seat, world->fold.from, world->fold.to, 0);
        if (lost > 0) {
            world->cuts[world->cut_count++] =
                (Cut){.snake = seat, .first_number = snake_tail_number(snake), .cells = lost};
            world_cut_snake(world, seat, lost);
        }
    }
}

// All are judged before any trigger rests, so two snakes can take the same fold at once.
void cutting_pick_up_folds(World *world) {
    Step *end = world->steps + world->step_count;
    for (Step *step = world->steps; step < end; step++) {
        step->took_fold = step->death == DEATH_NONE &&
                          cutting_offers_fold(world, world->fold, step->head.cell, world->tick);
    }
    for (const Step *step = world->steps; step < end; step++) {
        if (step->took_fold) {
            Topology to = trigger_topology(world->space->map.tiles[step->head.cell]);
            world->snakes[step->snake].held = (HeldFold){.present = true, .to = to};
            world->triggers_ready[to] = world->tick + TRIGGER_REST_TICKS;
        }
    }
}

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
            gains[claim->snake]++;
            value->rivals_claim = max_int(value->rivals_claim, gains[claim->snake]);
        }
    }
    free(gains);
    free(claims.items);
}

static void weigh_cuts(const World *world, int seat, Topology to, FoldValue *value) {
    for (int other = 0; other < world->snake_capacity; other++) {
        if (!world->snakes[other].alive) {
            continue;
        }
        int cells =
            cutting_cells_at_risk(world, other, world->fold.to, to, FOLD_TICKS / TICKS_PER_STEP);
        if (world_are_allies(world, seat, other)) {
            value->own_cut += cells;
        } else {
            value->rivals_cut += cells;
        }
    }
}

FoldValue fold_value_of(const World *world, int seat, Topology to) {
    FoldValue value = {0};
    if (world->rules.cuts) {
        weigh_cuts(world, seat, to, &value);
    }
    if (world->land && map_cell_count(&world->space->map) <= MOST_CELLS_WEIGHED) {
        weigh_claims(world, seat, to, &value);
    }
    return value;
}
