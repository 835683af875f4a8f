#include "ai/mind.h"

#include <stddef.h>

const char *const SKILL_NAMES[] = {"easy", "normal", "hard", NULL};

// What a move is worth. Each kind outweighs all those below it.
enum {
    WORTH_FATAL = -1000000,
    WORTH_CELL_SHORT_OF_ROOM = -2000,
    WORTH_RIVAL_HEAD = -1500,
    WORTH_STAGE_TOO_EARLY = -150,
    WORTH_CELL_A_RIVAL_COULD_DENY = -60,
    WORTH_CELL_DENIED_TO_A_RIVAL = 40,
    WORTH_FOOD_WHILE_CLOSING = -120,
    WORTH_STRAIGHT_ON = 6,
};

enum {
    SPARE_ROOM = 8,
    BOOST_FROM_LENGTH = 12,
    CUTTING_STEPS = 4,
    // The last cells of a closing arena hold only a short snake.
    LAST_STAND_LENGTH = 6,
    STEPS_BETWEEN_WHIMS = 6
};

typedef struct {
    Sight sight;
    int most_room_sought;
    // The most that chance adds to a move's worth.
    int whim;
    // How long before a cell closes it wants to be gone.
    int closing_warning_ticks;
    // What it gives up to keep out of a rival's reach.
    int wariness;
    bool races_for_food;
    bool counts_territory;
    // Once the arena is closing it shuns food and boosts to get shorter, and on a large map it
    // starts inwards early.
    bool plans_last_stand;
} Temper;

// A step is 125 ms, and a turn is noticed half a step late on average in any case.
static const Temper TEMPERS[] = {
    [SKILL_EASY] = {{.reaction_steps = 3, .food_search_cells = 30},
                    .most_room_sought = 9,
                    .whim = 60,
                    .closing_warning_ticks = TICKS_PER_SECOND},
    [SKILL_NORMAL] = {{.reaction_steps = 2, .foresees_closing = true, .food_search_cells = 140},
                      .most_room_sought = 250,
                      .whim = 14,
                      .closing_warning_ticks = 8 * TICKS_PER_SECOND,
                      .wariness = 400,
                      .races_for_food = true},
    [SKILL_HARD] = {{.reaction_steps = 1,
                     .foresees_closing = true,
                     .foresees_folds = true,
                     .food_search_cells = 390},
                    .most_room_sought = 250,
                    .whim = 4,
                    .closing_warning_ticks = 4 * TICKS_PER_SECOND,
                    .wariness = 3000,
                    .races_for_food = true,
                    .counts_territory = true,
                    .plans_last_stand = true},
};

void mind_free(Mind *mind) {
    cell_set_free(&mind->surveyor.seen);
}

// Looks along each line out of the cell for a head that is coming its way. A forecast is ahead of
// what is known of the others, so they may be that many steps closer than they seem.
static int danger_at(const Sight *sight, Cell cell) {
    const Forecast *forecast = sight->forecast;
    Topology topology = fold_topology_on(forecast->fold, forecast_next_step(forecast));
    const World *world = forecast->world;
    int danger = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        Link link = space_link(world->space, topology, cell, side);
        for (int gap = 0; gap <= forecast->steps && !space_blocks(world->space, link); gap++) {
            int id = world_occupant(world, link.cell);
            if (id == SNAKE_NONE) {
                link = space_link(world->space, topology, link.cell, side_opposite(link.entry));
                continue;
            }
            const Snake *rival = &world->snakes[id];
            Segment head = snake_head(rival);
            bool beatable =
                forecast->steps == 0 && !rival->boosting && snake_length(rival) < forecast->length;
            if (id != forecast->snake && head.cell == link.cell && !beatable &&
                sight_head_number(sight, rival) == rival->head_number) {
                danger += head.left_by == link.entry ? 2 : gap == 0;
            }
            break;
        }
    }
    return danger;
}

// How far a cell is into the part of a closing arena that it is time to leave.
static int stages_too_early(const Temper *temper, Cell cell) {
    const Forecast *forecast = temper->sight.forecast;
    const Closing *closing = &forecast->world->closing;
    const Map *map = &forecast->world->space->map;
    int warning = max_int(temper->closing_warning_ticks,
                          temper->plans_last_stand ? (map->width + map->height) / 2 : 0);
    return closing->stages ? max_int(0, closing_stage_on(closing, forecast->tick + warning) -
                                            closing->stages[cell])
                           : 0;
}

// CELL_NONE if the turn would be the end of it.
static Cell cell_after(const Sight *sight, Turn turn) {
    const Forecast *forecast = sight->forecast;
    const World *world = forecast->world;
    Helm helm = forecast_helm(forecast);
    Link link =
        space_link(world->space, fold_topology_on(forecast->fold, forecast_next_step(forecast)),
                   helm.head.cell, turned_heading(helm.head, turn));
    bool fatal = space_blocks(world->space, link) || link.cell == helm.neck ||
                 world_is_closed_on(world, forecast_next_step(forecast), link.cell) ||
                 forecast_visits(forecast, link.cell) ||
                 sight_finds_covered(sight, link.cell, forecast->steps);
    return fatal ? CELL_NONE : link.cell;
}

typedef struct {
    int worth;
    bool boost;
} Verdict;

static Verdict weigh(Mind *mind, const Temper *temper, const Rivals *rivals, Cell cell) {
    const Forecast *forecast = temper->sight.forecast;
    int room_needed = min_int(forecast->length + SPARE_ROOM, temper->most_room_sought);
    Survey survey = survey_from(&mind->surveyor, &temper->sight, cell, room_needed, NULL);
    int worth = WORTH_CELL_SHORT_OF_ROOM * max_int(0, room_needed - survey.room) +
                WORTH_STAGE_TOO_EARLY * stages_too_early(temper, cell) +
                WORTH_RIVAL_HEAD * danger_at(&temper->sight, cell);
    if (temper->wariness) {
        worth -= temper->wariness * survey_risk(&mind->surveyor, &temper->sight, cell);
    }
    bool cuts_off = false;
    if (rivals->count > 0) {
        int rivals_need = snake_length(&forecast->world->snakes[rivals->ids[0]]) + 3 * SPARE_ROOM;
        survey = survey_from(&mind->surveyor, &temper->sight, cell, room_needed, rivals);
        worth +=
            WORTH_CELL_A_RIVAL_COULD_DENY * max_int(0, room_needed + 2 * SPARE_ROOM - survey.room) +
            WORTH_CELL_DENIED_TO_A_RIVAL * max_int(0, rivals_need - survey.rivals_room) +
            (survey.room - survey.rivals_room) / 2;
        cuts_off = rivals->nearest <= CUTTING_STEPS && survey.room > 2 * survey.rivals_room &&
                   survey.rivals_room > SPARE_ROOM;
    }
    const World *world = forecast->world;
    if (temper->plans_last_stand && world->closing.stages) {
        return (Verdict){worth + WORTH_FOOD_WHILE_CLOSING * world_has_food(world, cell),
                         worth > WORTH_RIVAL_HEAD / 5 && forecast->length > LAST_STAND_LENGTH};
    }
    // A heap of food is somebody's remains, and worth a race.
    bool heap =
        temper->races_for_food && survey.prizes == SURVEY_MOST_PRIZES && survey.nearest_prize <= 4;
    worth += max_int(0, survey.prize_worth) + random_below(&mind->random, temper->whim);
    return (Verdict){worth,
                     worth > 0 && (heap || cuts_off) && forecast->length >= BOOST_FROM_LENGTH};
}

Decision mind_decide(Mind *mind, const Forecast *forecast, BotSkill skill) {
    Temper temper = TEMPERS[skill];
    temper.sight.forecast = forecast;
    // A forecast is already that much later than what is known of the others.
    temper.sight.reaction_steps = forecast->steps > 0 ? 0 : temper.sight.reaction_steps;
    Rivals rivals = temper.counts_territory ? survey_rivals(&mind->surveyor, &temper.sight)
                                            : (Rivals){.count = 0};
    Decision decision = {TURN_NONE, false};
    int best = WORTH_FATAL;
    for (Turn turn = TURN_NONE; turn <= TURN_RIGHT; turn++) {
        Cell cell = cell_after(&temper.sight, turn);
        Verdict verdict =
            cell == CELL_NONE ? (Verdict){WORTH_FATAL} : weigh(mind, &temper, &rivals, cell);
        verdict.worth += turn == TURN_NONE ? WORTH_STRAIGHT_ON : 0;
        if (verdict.worth > best) {
            best = verdict.worth;
            decision = (Decision){turn, verdict.boost};
        }
    }
    return decision;
}

Decision mind_wander(Mind *mind, const Forecast *forecast) {
    Sight sight = {forecast};
    Turn side = random_below(&mind->random, 2) ? TURN_LEFT : TURN_RIGHT;
    bool whim = random_below(&mind->random, STEPS_BETWEEN_WHIMS) == 0;
    const Turn wishes[] = {whim ? side : TURN_NONE, whim ? TURN_NONE : side, turn_opposite(side)};
    for (int i = 0; i < 3; i++) {
        if (cell_after(&sight, wishes[i]) != CELL_NONE) {
            return (Decision){wishes[i]};
        }
    }
    return (Decision){TURN_NONE};
}
