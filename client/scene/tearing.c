#include "scene/tearing.h"

#include "scene/seams.h"

#include "rules/cutting.h"
#include "scene/palette.h"

static const float HELD_STRENGTH = 0.55f;

static void mark_held_folds(SnakePose *poses, const World *world, const Forecast *predicted) {
    for (int id = 0; id < world->snake_capacity; id++) {
        bool is_predicted = predicted && id == predicted->snake;
        poses[id].held = is_predicted ? predicted->held : world->snakes[id].held;
        if (!world->snakes[id].alive) {
            poses[id].held.present = false;
        }
    }
}

static void mark_cuts(const Tearing *tearing, SnakePose *poses, const World *world, int steps) {
    for (int id = 0; id < world->snake_capacity; id++) {
        const Snake *snake = &world->snakes[id];
        poses[id].cut_at = -1;
        if (tearing->strength > 0 && snake->alive &&
            cutting_cells_at_risk(world, id, tearing->from, tearing->to, steps) > 0) {
            poses[id].cut_at =
                snake->head_number + 1 - cutting_cells_kept(world, id, tearing->from, tearing->to);
        }
    }
}

static float strength_of(const World *world, bool under_way, HeldFold held) {
    if (!world->rules.cuts) {
        return 0;
    }
    if (under_way) {
        return 1;
    }
    return held.present ? HELD_STRENGTH : 0;
}

void tearing_update(Tearing *tearing, SnakePose *poses, const TearingMoment *moment) {
    const World *world = moment->world;
    const Forecast *predicted = moment->predicted;
    mark_held_folds(poses, world, predicted);

    Fold fold = predicted ? predicted->fold : world->fold;
    Tick now = predicted ? predicted->tick : world->tick;
    Tick ticks_left = fold.started + FOLD_TICKS + 1 - world->tick;
    HeldFold held = moment->followed == SNAKE_NONE ? (HeldFold){0} : poses[moment->followed].held;
    bool under_way = ticks_left > 0;
    tearing->strength = strength_of(world, under_way, held);
    tearing->glow = tearing->strength;
    if (under_way && moment->pulses) {
        tearing->glow *= 0.85f + 0.15f * (float)sin(14 * moment->clock);
    }
    tearing->from = under_way ? fold.from : fold.to;
    tearing->to = under_way ? fold.to : held.to;
    tearing->can_fire =
        held.present && cutting_can_fire_on(fold, now + 1) && now + 1 >= world->first_step;
    if (held.present && tearing->value_step != world->tick / TICKS_PER_STEP) {
        tearing->value_step = world->tick / TICKS_PER_STEP;
        tearing->value = fold_value_of(world, moment->followed, held.to);
    }
    mark_cuts(tearing, poses, world, (int)(under_way ? ticks_left : FOLD_TICKS) / TICKS_PER_STEP);
}

bool tearing_opens_side(const Tearing *tearing, const Map *map, Side side) {
    return tearing->strength > 0 && seam_changes(map, tearing->from, tearing->to, side);
}
