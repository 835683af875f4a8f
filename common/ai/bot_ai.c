#include "ai/bot_ai.h"

#include "ai/fold_choice.h"
#include "rules/cutting.h"
#include "rules/land.h"

#include <stddef.h>

typedef struct {
    Perception perception;
    int most_room_sought;
    // This is the most that chance adds to a move's worth.
    int noise;
    // This is how long before a cell closes it wants to be gone.
    int zone_warning_ticks;
    // This is what it gives up to keep out of a rival's reach.
    int wariness;
    bool races_for_food;
    bool traps_rivals;
    // Once the arena is closing it shuns food and boosts to get shorter, and on a large map it
    // starts inwards early.
    bool plans_last_stand;
    // It keeps off seams that are about to tear.
    bool fears_tears;
    LandSkill land;
    TargetSkill targets;
    FoldSkill folds;
} SkillProfile;

// A step is 125 ms, and a turn is noticed half a step late on average in any case.
static const SkillProfile PROFILES[] = {
    [SKILL_EASY] = {.perception = {.reaction_steps = 3, .food_search_cells = 30},
                    .most_room_sought = 9,
                    .noise = 60,
                    .zone_warning_ticks = TICKS_PER_SECOND,
                    .land = {.plans_tried = 3,
                             .steps_between_tries = 12,
                             .longest_leg = 6,
                             .largest_piece = 40},
                    .targets = {.most_cells = 30, .fold_worth = 2},
                    .folds = {.least_gain = 12, .least_room = 80, .is_patient = true}},
    [SKILL_NORMAL] = {.perception = {.reaction_steps = 2,
                                     .foresees_shrinking = true,
                                     .food_search_cells = 140},
                      .most_room_sought = 250,
                      .noise = 14,
                      .zone_warning_ticks = 8 * TICKS_PER_SECOND,
                      .wariness = 400,
                      .races_for_food = true,
                      .land = {.plans_tried = 8,
                               .steps_between_tries = 8,
                               .longest_leg = 10,
                               .largest_piece = 150},
                      .targets = {.most_cells = 140, .fold_worth = 3},
                      .folds = {.least_gain = 24, .least_room = 200, .is_patient = true}},
    [SKILL_HARD] = {.perception = {.reaction_steps = 1,
                                   .foresees_shrinking = true,
                                   .foresees_folds = true,
                                   .food_search_cells = 390},
                    .most_room_sought = 250,
                    .noise = 4,
                    .zone_warning_ticks = 4 * TICKS_PER_SECOND,
                    .wariness = 3000,
                    .races_for_food = true,
                    .traps_rivals = true,
                    .plans_last_stand = true,
                    .fears_tears = true,
                    .land = {.plans_tried = 24,
                             .steps_between_tries = 4,
                             .longest_leg = 16,
                             .largest_piece = 500,
                             .plans_for_folds = true},
                    .targets = {.most_cells = TARGET_SEARCH_MOST_CELLS,
                                .fold_worth = 5,
                                .changes_hand = true},
                    .folds = {.least_gain = 12, .least_room = 60}},
};

// This is for any but the gentle one.
static SkillProfile skill_profile_of(BotSkill skill) {
    SkillProfile profile = PROFILES[skill <= SKILL_HARD ? skill : SKILL_HARD];
    if (skill == SKILL_HARD_IGNORING_FOLDS) {
        profile.land.plans_for_folds = false;
        profile.targets.fold_worth = 0;
        profile.folds = (FoldSkill){0};
        profile.fears_tears = false;
    }
    if (skill == SKILL_HARD_IGNORING_HAND) {
        profile.targets.changes_hand = false;
    }
    return profile;
}

// This returns how many cells it expects to lose by leaving its cell by this side.
static int cells_risked_by_leaving(const Forecast *forecast, Side side) {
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

const char *const SKILL_NAMES[] = {"easy", "normal", "hard", NULL};

// These say what a move is worth. Each kind outweighs all those below it.
enum {
    WORTH_UNWANTED_FOLD = -2000000,
    WORTH_FATAL = -1000000,
    WORTH_CELL_SHORT_OF_ROOM = -2000,
    WORTH_RIVAL_HEAD = -1500,
    WORTH_STAGE_TOO_EARLY = -150,
    WORTH_CELL_A_RIVAL_COULD_DENY = -60,
    WORTH_CELL_DENIED_TO_A_RIVAL = 40,
    WORTH_STEP_FROM_A_RIVAL = 20,
    WORTH_SPOILING_PAINT = -50,
    WORTH_STAYING_HOME = 18,
    WORTH_FOOD_WHILE_SHRINKING = -120,
    WORTH_ON_PLAN = 200,
    WORTH_CELL_CUT_OFF = -15,
    WORTH_WALL_BESIDE = 12,
    WORTH_STRAIGHT_ON = 6,
};

enum {
    SPARE_ROOM = 8,
    BOOST_FROM_LENGTH = 12,
    TRAPPING_STEPS = 4,
    // The last cells of a closing arena hold only a short snake.
    LAST_STAND_LENGTH = 6,
    STEPS_BETWEEN_NOISE = 6,
    GENTLE_DISTANCE = 5,
    GENTLE_NOISE = 12,
    GENTLE_LAND = 16,
};

void bot_ai_free(BotAi *ai) {
    cell_set_free(&ai->surveyor.seen);
    cell_set_free(&ai->planner.seen);
    cell_set_free(&ai->target_search.seen[0]);
    cell_set_free(&ai->target_search.seen[1]);
}

// This looks along each line out of the cell for a head that is coming its way. A forecast is ahead
// of what is known of the others, so they may be that many steps closer than they seem.
static int danger_at(const Perception *perception, Cell cell) {
    const Forecast *forecast = perception->forecast;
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
                perception_head_number(perception, rival) == rival->head_number) {
                if (head.left_by == link.entry) {
                    danger += 2;
                } else if (gap == 0) {
                    danger++;
                }
            }
            break;
        }
    }
    return danger;
}

// This returns how far a cell is into the part of a closing arena that it is time to leave.
static int stages_too_early(const SkillProfile *profile, Cell cell) {
    const Forecast *forecast = profile->perception.forecast;
    const ShrinkingZone *zone = &forecast->world->zone;
    const Map *map = &forecast->world->space->map;
    if (!zone->stages) {
        return 0;
    }
    int warning = profile->zone_warning_ticks;
    if (profile->plans_last_stand) {
        warning = max_int(warning, (map->width + map->height) / 2);
    }
    return max_int(0, zone_stage_on(zone, forecast->tick + warning) - zone->stages[cell]);
}

// This returns CELL_NONE if the turn would be the end of it.
static Cell cell_after(const Perception *perception, Turn turn) {
    const Forecast *forecast = perception->forecast;
    const World *world = forecast->world;
    HeadState head_state = forecast_head(forecast);
    Link link =
        space_link(world->space, fold_topology_on(forecast->fold, forecast_next_step(forecast)),
                   head_state.head.cell, turned_heading(head_state.head, turn));
    bool fatal = space_blocks(world->space, link) || link.cell == head_state.neck ||
                 world_is_closed_on(world, forecast_next_step(forecast), link.cell) ||
                 forecast_visits(forecast, link.cell) ||
                 perception_finds_covered(perception, link.cell, forecast->steps);
    return fatal ? CELL_NONE : link.cell;
}

static int blocked_sides(const Forecast *forecast, Cell cell) {
    const World *world = forecast->world;
    int count = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        Link link = space_link(world->space, forecast->fold.to, cell, side);
        if (link.cell == CELL_NONE || !world_cell_is_free(world, link.cell)) {
            count++;
        }
    }
    return count;
}

typedef struct {
    int worth;
    bool boost;
} MoveValue;

static MoveValue weigh(BotAi *ai, const SkillProfile *profile, const Rivals *rivals, Cell cell) {
    const Forecast *forecast = profile->perception.forecast;
    const World *world = forecast->world;
    int room_needed = world->rules.keeps_tails
                          ? profile->most_room_sought
                          : min_int(forecast->length + SPARE_ROOM, profile->most_room_sought);
    BoardAnalysis analysis =
        board_analysis_from(&ai->surveyor, &profile->perception, cell, room_needed, NULL);
    int worth = WORTH_CELL_SHORT_OF_ROOM * max_int(0, room_needed - analysis.room) +
                WORTH_STAGE_TOO_EARLY * stages_too_early(profile, cell) +
                WORTH_RIVAL_HEAD * danger_at(&profile->perception, cell);
    if (profile->wariness) {
        worth -= profile->wariness * board_analysis_risk(&ai->surveyor, &profile->perception, cell);
    }
    bool cuts_off = false;
    if (rivals->count > 0) {
        int rivals_need = snake_length(&forecast->world->snakes[rivals->ids[0]]) + 3 * SPARE_ROOM;
        analysis =
            board_analysis_from(&ai->surveyor, &profile->perception, cell, room_needed, rivals);
        worth += WORTH_CELL_A_RIVAL_COULD_DENY *
                     max_int(0, room_needed + 2 * SPARE_ROOM - analysis.room) +
                 WORTH_CELL_DENIED_TO_A_RIVAL * max_int(0, rivals_need - analysis.rivals_room) +
                 (analysis.room - analysis.rivals_room) / 2;
        cuts_off = rivals->nearest <= TRAPPING_STEPS && analysis.room > 2 * analysis.rivals_room &&
                   analysis.rivals_room > SPARE_ROOM;
    }
    if (world->rules.keeps_tails) {
        // Shut in, it lasts longest by leaving no gaps.
        int walls = analysis.room < room_needed ? blocked_sides(forecast, cell) : 0;
        worth += WORTH_WALL_BESIDE * walls + random_below(&ai->random, profile->noise);
        return (MoveValue){.worth = worth};
    }
    if (profile->plans_last_stand && world->zone.stages) {
        bool boost = worth > WORTH_RIVAL_HEAD / 5 && forecast->length > LAST_STAND_LENGTH;
        if (world_has_food(world, cell)) {
            worth += WORTH_FOOD_WHILE_SHRINKING;
        }
        return (MoveValue){.worth = worth, .boost = boost};
    }
    // A heap of food is somebody's remains, and worth a race.
    bool heap = profile->races_for_food && analysis.prizes == BOARD_ANALYSIS_MOST_PRIZES &&
                analysis.nearest_prize <= 4;
    worth += max_int(0, analysis.prize_worth) + random_below(&ai->random, profile->noise);
    return (MoveValue){.worth = worth,
                       .boost = worth > 0 && (heap || cuts_off) &&
                                forecast->length >= BOOST_FROM_LENGTH};
}

// A gentle bot keeps to a small patch, so that a beginner's loops are left whole.
static int weigh_land_gently(const World *world, int seat, Cell cell) {
    if (!world->land || land_owner(world, cell) == SNAKE_NONE) {
        return 0;
    }
    if (land_owner(world, cell) != seat) {
        return WORTH_SPOILING_PAINT;
    }
    return world->land->holdings[seat].count >= GENTLE_LAND ? WORTH_STAYING_HOME : 0;
}

static int weigh_gently(BotAi *ai, const Forecast *forecast, Turn turn) {
    Forecast next = *forecast;
    while (next.tick < forecast_next_step(forecast)) {
        forecast_tick(&next, turn);
    }
    if (next.steps > forecast->steps &&
        tile_is_trigger(forecast->world->space->map.tiles[next.path[next.steps].cell])) {
        return WORTH_UNWANTED_FOLD;
    }
    Cell cell = cell_after(&(Perception){.forecast = forecast}, turn);
    if (cell == CELL_NONE) {
        return WORTH_FATAL;
    }
    Rivals rivals = board_analysis_rivals(&ai->surveyor, &(Perception){.forecast = &next});
    int distance = rivals.count ? min_int(rivals.nearest, GENTLE_DISTANCE) : GENTLE_DISTANCE;
    return WORTH_STEP_FROM_A_RIVAL * distance +
           weigh_land_gently(forecast->world, forecast->snake, cell) +
           random_below(&ai->random, GENTLE_NOISE);
}

static Decision decide_gently(BotAi *ai, const Forecast *forecast) {
    Decision decision = {TURN_NONE};
    int best = weigh_gently(ai, forecast, TURN_NONE) + WORTH_STRAIGHT_ON;
    for (Turn turn = TURN_LEFT; turn <= TURN_RIGHT; turn++) {
        int worth = weigh_gently(ai, forecast, turn);
        if (worth > best) {
            best = worth;
            decision.turn = turn;
        }
    }
    return decision;
}

// This works out what the mode and its options add to the worth of each turn.
static void weigh_aims(BotAi *ai, const SkillProfile *profile, LandPlan *plan, int worths[3]) {
    const Forecast *forecast = profile->perception.forecast;
    Preference target =
        target_search_run(&ai->target_search, &profile->perception, &profile->targets);
    worths[target.turn] += target.worth;
    // A fold is worth breaking off a loop for only if it is near.
    if (forecast->world->land && target.worth < WORTH_ON_PLAN / 2) {
        Turn planned =
            land_plan_next(plan, &ai->planner, &profile->perception, &profile->land, &ai->random);
        worths[planned] += WORTH_ON_PLAN;
    }
    if (!profile->fears_tears) {
        return;
    }
    for (Turn turn = TURN_NONE; turn <= TURN_RIGHT; turn++) {
        worths[turn] += WORTH_CELL_CUT_OFF *
                        cells_risked_by_leaving(
                            forecast, turned_heading(forecast->path[forecast->steps], turn));
    }
}

// A bot that has nowhere else to go would sooner crash than set off a trigger that it shuns.
static Turn last_turn(const FoldChoice *folding) {
    const Forecast *forecast = folding->perception->forecast;
    Topology topology = fold_topology_on(forecast->fold, forecast_next_step(forecast));
    for (Turn turn = TURN_NONE; turn <= TURN_RIGHT; turn++) {
        HeadState head_state = forecast_head(forecast);
        Link link = head_state_steer(&head_state, forecast->world, topology, turn);
        if (link.cell == CELL_NONE || !fold_choice_shuns(folding, link.cell)) {
            return turn;
        }
    }
    return TURN_NONE;
}

Decision bot_ai_decide(BotAi *ai, const Forecast *forecast, BotSkill skill, LandPlan *plan) {
    if (skill == SKILL_GENTLE) {
        return decide_gently(ai, forecast);
    }
    SkillProfile profile = skill_profile_of(skill);
    profile.perception.forecast = forecast;
    // A forecast is already that much later than what is known of the others.
    if (forecast->steps > 0) {
        profile.perception.reaction_steps = 0;
    }
    if (forecast->world->land || forecast->world->rules.keeps_tails) {
        profile.perception.food_search_cells = 0;
    }
    FoldChoice folding = {.skill = &profile.folds,
                          .perception = &profile.perception,
                          .surveyor = &ai->surveyor,
                          .random = &ai->random,
                          .ticks_per_second = speed_ticks_per_second(ai->speed)};
    profile.targets.sets_off_triggers = fold_choice_seeks_trigger(&folding);
    Rivals rivals = {.count = 0};
    if (profile.traps_rivals) {
        rivals = board_analysis_rivals(&ai->surveyor, &profile.perception);
    }
    int aims[] = {[TURN_NONE] = WORTH_STRAIGHT_ON, [TURN_RIGHT] = 0};
    weigh_aims(ai, &profile, plan, aims);
    Decision decision = {TURN_NONE};
    Cell next = CELL_NONE;
    int best = WORTH_FATAL;
    for (Turn turn = TURN_NONE; turn <= TURN_RIGHT; turn++) {
        Cell cell = cell_after(&profile.perception, turn);
        if (cell == CELL_NONE || fold_choice_shuns(&folding, cell)) {
            continue;
        }
        MoveValue value = weigh(ai, &profile, &rivals, cell);
        if (value.worth + aims[turn] > best) {
            best = value.worth + aims[turn];
            decision = (Decision){.turn = turn, .boost = value.boost};
            next = cell;
        }
    }
    if (next == CELL_NONE) {
        decision.turn = last_turn(&folding);
    }
    decision.fire = fold_choice_fires(&folding, next);
    return decision;
}

Decision bot_ai_wander(BotAi *ai, const Forecast *forecast) {
    Perception perception = {.forecast = forecast};
    Turn side = random_below(&ai->random, 2) ? TURN_LEFT : TURN_RIGHT;
    bool noise = random_below(&ai->random, STEPS_BETWEEN_NOISE) == 0;
    const Turn choices[] = {noise ? side : TURN_NONE, noise ? TURN_NONE : side,
                            turn_opposite(side)};
    for (int i = 0; i < 3; i++) {
        if (cell_after(&perception, choices[i]) != CELL_NONE) {
            return (Decision){.turn = choices[i]};
        }
    }
    return (Decision){TURN_NONE};
}
