#include "ai/fold_tactics.h"

#include "rules/cutting.h"
#include "rules/fold_value.h"

// A cell of a body is worth this many of land.
enum { LAND_PER_BODY_CELL = 3, STEPS_BETWEEN_LOOKS = 4 };

static bool is_trapped(BotAi *ai, const SkillProfile *profile, Cell next) {
    int least = profile->folds.least_room;
    return next != CELL_NONE &&
           board_analysis_from(&ai->surveyor, &profile->perception, next, least, NULL).room < least;
}

static bool is_worth_firing(const Forecast *forecast, const FoldSkill *skill) {
    FoldValue value = fold_value_of(forecast->world, forecast->snake, forecast->held.to);
    int land = value.own_claim - (skill->is_careful ? value.rivals_claim : 0);
    // Only a closed surface can be folded flat for a claim, so it closes a plane whenever that is
    // free.
    bool closes = skill->is_careful && forecast->world->land && forecast->fold.to == TOPOLOGY_PLANE;
    return value.rivals_cut - value.own_cut + land / LAND_PER_BODY_CELL >=
           (closes ? 0 : skill->least_gain);
}

bool fold_tactics_fire(BotAi *ai, const SkillProfile *profile, Cell next) {
    const Forecast *forecast = profile->perception.forecast;
    const FoldSkill *skill = &profile->folds;
    if (!forecast_can_fire(forecast) ||
        (!forecast->world->rules.keeps_tails &&
         forecast->tick < forecast->fold.started + skill->patience_ticks)) {
        return false;
    }
    if (forecast->world->rules.keeps_tails && skill->least_room) {
        return is_trapped(ai, profile, next);
    }
    // Claims take a pass over the map.
    bool looks = !forecast->world->land ||
                 (forecast->tick / TICKS_PER_STEP + forecast->snake) % STEPS_BETWEEN_LOOKS == 0;
    return (skill->least_gain && looks && is_worth_firing(forecast, skill)) ||
           (skill->steps_between_whims &&
            random_below(&ai->random, skill->steps_between_whims) == 0);
}

int fold_tactics_cells_risked(const Forecast *forecast, Side side) {
    const World *world = forecast->world;
    Cell cell = forecast->path[forecast->steps].cell;
    Fold fold = forecast->fold;
    Tick left = fold.started + FOLD_TICKS - forecast->tick;
    if (!world->rules.cuts || world->rules.keeps_tails ||
        !space_has_special_links(world->space, cell)) {
        return 0;
    }
    if (left > 0) {
        return cutting_tears(world->space, fold.from, fold.to, cell, side)
                   ? max_int(forecast->length - (int)left / TICKS_PER_STEP, 0)
                   : 0;
    }
    for (int other = 0; other < world->snake_capacity; other++) {
        const Snake *rival = &world->snakes[other];
        if (rival->alive && rival->held.present &&
            !world_are_allies(world, other, forecast->snake) &&
            cutting_tears(world->space, fold.to, rival->held.to, cell, side)) {
            return max_int(forecast->length - FOLD_TICKS / TICKS_PER_STEP, 0) / 2;
        }
    }
    return 0;
}
