#include "rules/referee.h"

#include "base/marks.h"

// Nobody should have to watch bots for long.
enum { HURRIED_TICKS = 12 * TICKS_PER_SECOND, FOLDS = 2 };

static bool changes_phase(const Match *match, bool due) {
    Headcount count = match_headcount(match);
    if (!match->playing) {
        return due && count.present > match_last_sides(match);
    }
    // Once every cell has closed, the next step ends the round.
    return match->world.tick >= match->world.first_step &&
           count.sides_alive <= match_last_sides(match);
}

static void fold_at_random(Referee *referee) {
    int first = random_below(&referee->random, TOPOLOGY_COUNT);
    for (int i = 0; i < TOPOLOGY_COUNT; i++) {
        Topology to = (Topology)((first + i) % TOPOLOGY_COUNT);
        if (referee_try(referee, &(Event){.type = EVENT_FOLD, .fold = to})) {
            return;
        }
    }
}

// This folds the arena, and then closes it in, when each is due.
static void fold_or_close_in(Referee *referee) {
    const Match *match = &referee->match;
    const World *world = &match->world;
    if (world->zone.stages) {
        return;
    }
    Headcount count = match_headcount(match);
    int steps = (int)(world->tick - world->first_step) / TICKS_PER_STEP;
    // The first third of the round is split evenly by its folds.
    int part = max_int(referee->round_ticks / TICKS_PER_STEP / 3 / (FOLDS + 1), 1);
    int left = max_int((int)(match->phase_ends - world->tick), 1);
    bool hurried = count.people_present > 0 && count.people_alive == 0;
    if (hurried || steps >= (FOLDS + 1) * part) {
        referee_close_in(referee, hurried ? min_int(left, HURRIED_TICKS) : left);
    } else if (steps > 0 && steps % part == 0 && world->space->map.folds) {
        fold_at_random(referee);
    }
}

static void tick(Referee *referee) {
    const World *world = &referee->match.world;
    if (world->tick < world->first_step) {
        referee_spawn_waiting_players(referee);
    } else {
        fold_or_close_in(referee);
    }
    referee_serve_food(referee);
}

static void start(Match *match) {
    match_start_heat(match);
    match->phase_ends += COUNTDOWN_TICKS;
}

static int endurance(const Tally *tally) {
    return tally->lasted > 0 && tally->deaths == 0 ? MOST_TALLY + 1 : tally->lasted;
}

const ModeRules SURVIVAL_RULES = {
    .title = NC_("game mode", "Survival"),
    .summary = N_("One life. The arena folds and closes in, and the last snake wins."),
    .maps = "shift, torus, klein, sphere, projective, plane",
    .round_seconds = 90,
    .has_rounds = true,
    .one_life = true,
    .ranked = true,
    .start = start,
    .score = mode_arena_score,
    .rank = endurance,
    .tick = tick,
    .changes_phase = changes_phase,
};
