// A round is a run of short heats. Each crash earns a point for everyone who is still going.
#include "rules/referee.h"

#include "base/marks.h"

enum {
    POINTS_PER_RIVAL = 4,
    // This is time to see the last crash.
    AFTER_HEAT_TICKS = 3 * TICKS_PER_SECOND / 2,
    OPEN_TICKS = 20 * TICKS_PER_SECOND,
    CLOSING_TICKS = 15 * TICKS_PER_SECOND,
    // Nobody should have to watch bots for long.
    HURRIED_TICKS = 5 * TICKS_PER_SECOND
};

static void score(Match *match, const Step *step) {
    const World *world = &match->world;
    if (step->death == DEATH_NONE) {
        return;
    }
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        if (world->snakes[seat].alive && !world_are_allies(world, seat, step->snake)) {
            match_add_score(match, seat, 1);
        }
    }
}

static int points_to_win(const Match *match) {
    int present = match_headcount(match).present;
    int mates = match->options.teams ? max_int(present / match->options.teams, 1) : 1;
    return POINTS_PER_RIVAL * max_int(present - mates, 1) * mates;
}

static bool heat_is_over(const Match *match) {
    return match->world.tick >= match->world.first_step &&
           match_headcount(match).sides_alive <= match_last_sides(match);
}

static bool has_winner(const Match *match) {
    int best = SNAKE_NONE;
    bool level = false;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        int lead =
            best == SNAKE_NONE ? 1 : match_side_score(match, seat) - match_side_score(match, best);
        if (match->players[seat].present && lead >= 0) {
            level = lead == 0 && (level || !world_are_allies(&match->world, seat, best));
            best = seat;
        }
    }
    return best != SNAKE_NONE && !level && match_side_score(match, best) >= points_to_win(match);
}

static bool changes_phase(const Match *match, bool due) {
    bool enough = match_headcount(match).present >= 2;
    if (!match->playing) {
        return due && (enough || match->is_solo);
    }
    return due || (heat_is_over(match) && (!enough || has_winner(match)));
}

// A plane opens no way out, and a projective plane is too hard to read among so many trails.
static void hand_out_folds(Referee *referee) {
    const World *world = &referee->match.world;
    if (!world->space->map.folds) {
        return;
    }
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        const Snake *snake = &world->snakes[seat];
        if (snake->alive && !snake->held.present) {
            Topology to =
                (Topology)(TOPOLOGY_SPHERE +
                           random_below(&referee->random, TOPOLOGY_PROJECTIVE - TOPOLOGY_SPHERE));
            referee_try(referee, &(Event){.type = EVENT_GIVE_FOLD, .snake = seat, .fold = to});
        }
    }
}

static void tick(Referee *referee) {
    const Match *match = &referee->match;
    const World *world = &match->world;
    Headcount count = match_headcount(match);
    bool hurried = count.people_present > 0 && count.people_alive == 0;
    if (world->tick < world->first_step) {
        referee_spawn_waiting_players(referee);
        hand_out_folds(referee);
    } else if (heat_is_over(match)) {
        if (world->tick >= referee->last_death + AFTER_HEAT_TICKS) {
            referee_try(referee, &(Event){.type = EVENT_HEAT});
        }
    } else if (hurried || world->tick >= world->first_step + OPEN_TICKS) {
        referee_close_in(referee, hurried ? HURRIED_TICKS : CLOSING_TICKS);
    }
}

const ModeRules TRAILS_RULES = {
    .title = NC_("game mode", "Trails"),
    .summary =
        N_("Tails never move. Outlast the others, and fire your one fold to get out of a trap."),
    .maps = "grid",
    .round_seconds = 300,
    .has_rounds = true,
    .options = {.cutting = true},
    .one_life = true,
    .keeps_tails = true,
    .start = match_start_heat,
    .score = score,
    .points_to_win = points_to_win,
    .tick = tick,
    .changes_phase = changes_phase,
};
