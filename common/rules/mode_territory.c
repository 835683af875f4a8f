#include "rules/referee.h"

#include "base/marks.h"

static void score_land(Match *match) {
    const World *world = &match->world;
    for (int i = 0; i < world->land->capture_count; i++) {
        const Capture *capture = &world->land->captures[i];
        match_add_score(match, capture->snake, match_capture_points(match, capture));
    }
    if (world->tick % TICKS_PER_SECOND != 0) {
        return;
    }
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        match_add_score(match, seat, world->land->holdings[seat].count / CELLS_PER_LAND_POINT);
    }
}

const ModeRules TERRITORY_RULES = {
    .title = NC_("game mode", "Territory"),
    .summary =
        N_("Paint a loop and all that it cuts off is yours. Land earns points every second."),
    .maps = "meadow, atoll, twist",
    .round_seconds = 120,
    .has_rounds = true,
    .options = {.cutting = true},
    .has_land = true,
    .score = mode_arena_score,
    .score_tick = score_land,
    .tick = mode_arena_tick,
    .changes_phase = mode_arena_changes_phase,
};
