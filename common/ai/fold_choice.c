#include "ai/fold_choice.h"

#include "rules/cutting.h"
#include "rules/tick.h"

enum {
    // A cell of a body is worth this many of land.
    LAND_PER_BODY_CELL = 3,
    STEPS_BETWEEN_LOOKS = 4,
    STEPS_BETWEEN_RANDOM_FIRES = 240,
    // A patient bot waits this many real seconds after a snake's fold. A mode's own folds come on
    // top of the snakes', so a full wait after them would leave the bots none.
    WAIT_SECONDS = 40,
    WAIT_SECONDS_AFTER_THE_MODE = 25,
    // It then holds out for a good fold, and asks for less and less over this many seconds.
    CHOOSY_SECONDS = 20,
};

// This is negative while a patient bot is still waiting.
static int seconds_since_wait(const FoldChoice *choice) {
    const Forecast *forecast = choice->perception->forecast;
    bool by_the_mode = forecast->world->fold_maker == SNAKE_NONE && forecast->fold.started >= 0;
    int wait = by_the_mode ? WAIT_SECONDS_AFTER_THE_MODE : WAIT_SECONDS;
    return (int)((forecast->tick - forecast->fold.started) / choice->ticks_per_second) - wait;
}

static int gain_of(const Forecast *forecast, Topology to) {
    FoldValue value = fold_value_of(forecast->world, forecast->snake, to);
    return value.rivals_cut - value.own_cut +
           (value.own_claim - value.rivals_claim) / LAND_PER_BODY_CELL;
}

static int gain_wanted(const FoldChoice *choice) {
    const Forecast *forecast = choice->perception->forecast;
    const World *world = forecast->world;
    bool is_flat = forecast->fold.to == TOPOLOGY_PLANE;
    // Only a closed surface can be folded flat for a claim, so it closes a plane whenever that is
    // free.
    if (!choice->skill->is_patient) {
        return world->land && is_flat ? 0 : choice->skill->least_gain;
    }
    // A plane has no seams to cut with, and some rules give a fold nothing to win.
    if (is_flat || (!world->land && !world->rules.cuts)) {
        return 0;
    }
    int seconds_left = max_int(CHOOSY_SECONDS - seconds_since_wait(choice), 0);
    return (choice->skill->least_gain * seconds_left + CHOOSY_SECONDS - 1) / CHOOSY_SECONDS;
}

static int room_from(const FoldChoice *choice, const Perception *perception, Cell cell) {
    return board_analysis_from(choice->surveyor, perception, cell, choice->skill->least_room, NULL)
        .room;
}

static bool fires_to_escape(const FoldChoice *choice, Cell next) {
    if (next == CELL_NONE) {
        return false;
    }
    int room = room_from(choice, choice->perception, next);
    if (room >= choice->skill->least_room) {
        return false;
    }
    if (!choice->skill->is_patient) {
        return true;
    }
    // The new links must open a way out, and the snake must live until they come.
    Forecast folded = *choice->perception->forecast;
    folded.fold = fold_long_past(folded.held.to);
    Perception after = *choice->perception;
    after.forecast = &folded;
    return room > FOLD_TICKS / TICKS_PER_STEP && room_from(choice, &after, next) > room;
}

bool fold_choice_fires(const FoldChoice *choice, Cell next) {
    const Forecast *forecast = choice->perception->forecast;
    const FoldSkill *skill = choice->skill;
    if (!skill->least_gain || !forecast_can_fire(forecast) ||
        (skill->is_patient && seconds_since_wait(choice) < 0)) {
        return false;
    }
    if (forecast->world->rules.keeps_tails) {
        return fires_to_escape(choice, next);
    }
    // Claims take a pass over the map.
    bool looks = !forecast->world->land ||
                 (forecast->tick / TICKS_PER_STEP + forecast->snake) % STEPS_BETWEEN_LOOKS == 0;
    if (looks && gain_of(forecast, forecast->held.to) >= gain_wanted(choice)) {
        return true;
    }
    return !skill->is_patient && random_below(choice->random, STEPS_BETWEEN_RANDOM_FIRES) == 0;
}

bool fold_choice_seeks_trigger(const FoldChoice *choice) {
    const WorldRules *rules = &choice->perception->forecast->world->rules;
    return choice->skill->is_patient && !rules->carries_folds && !rules->keeps_tails &&
           seconds_since_wait(choice) >= 0;
}

bool fold_choice_shuns(const FoldChoice *choice, Cell cell) {
    const Forecast *forecast = choice->perception->forecast;
    Topology to =
        fold_after_entering(forecast->fold, forecast->world, cell, forecast_next_step(forecast)).to;
    return choice->skill->is_patient && to != forecast->fold.to &&
           (seconds_since_wait(choice) < 0 || gain_of(forecast, to) < gain_wanted(choice));
}
