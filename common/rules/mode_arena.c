#include "rules/referee.h"

#include "base/marks.h"

void mode_arena_score(Match *match, const Step *step) {
    if (step->death == DEATH_NONE && step->ate) {
        int bites = step->eaten == ITEM_FOOD ? 1 : BITES_PER_FRUIT;
        int length = snake_length(&match->world.snakes[step->snake]);
        match_add_score(match, step->snake, bites * match_food_points(length));
    } else if (step->death != DEATH_NONE && step->killer != SNAKE_NONE &&
               !world_are_allies(&match->world, step->killer, step->snake)) {
        match_add_score(match, step->killer, KILL_POINTS);
    }
}

void mode_arena_tick(Referee *referee) {
    referee_spawn_waiting_players(referee);
    referee_serve_food(referee);
}

bool mode_arena_changes_phase(const Match *match, bool due) {
    (void)match;
    return due;
}

const ModeRules ARENA_RULES = {
    .title = NC_("game mode", "Arena"),
    .summary = N_("Three minutes, and as many lives as you need. The highest score wins."),
    .maps = "shift",
    .round_seconds = 180,
    .has_rounds = true,
    .keeps_best = true,
    .score = mode_arena_score,
    .tick = mode_arena_tick,
    .changes_phase = mode_arena_changes_phase,
};
