#include "ai/land_plan.h"

#include "rules/cutting.h"
#include "rules/land.h"

#include <string.h>

enum {
    WORTH_FREE_CELL = 2,
    WORTH_RIVALS_CELL = 3,
    // Every plan counts as this much longer, so that the shortest are not favoured.
    STEPS_BETWEEN_PLANS = 6,
    // A plan this long is taken to be spoilt half of the time.
    RISKY_STEPS = 48,
};

typedef struct {
    LandPlanner *planner;
    const Perception *perception;
    const LandSkill *skill;
    Topology topology;
} Trial;

static int worth_of_cell(const Forecast *forecast, Cell cell) {
    if (land_owner(forecast->world, cell) == SNAKE_NONE) {
        return WORTH_FREE_CELL;
    }
    return land_belongs_to(forecast->world, cell, forecast->snake) ? 0 : WORTH_RIVALS_CELL;
}

static bool visit(const Trial *trial, Link link) {
    const Forecast *forecast = trial->perception->forecast;
    return !space_blocks(forecast->world->space, link) &&
           !land_belongs_to(forecast->world, link.cell, forecast->snake) &&
           cell_set_add(&trial->planner->seen, link.cell);
}

// This returns what the piece beside the end of the path is worth, or 0 if it is too large to be
// cut off.
static int worth_of_piece(const Trial *trial, const LandPlan *plan, const Segment *path,
                          int steps) {
    const Forecast *forecast = trial->perception->forecast;
    const World *world = forecast->world;
    Topology topology = plan->needs_fold ? forecast->held.to : trial->topology;
    int others = world->space->floor.count - world->land->holdings[forecast->snake].count - steps;
    int most = min_int(plan->needs_fold ? LAND_PLAN_LARGEST_PIECE : trial->skill->largest_piece,
                       others / 2);
    Cell *queue = trial->planner->queue;
    int count = 0;
    for (int step = steps - 1; step >= 0 && count == 0; step--) {
        Link link = space_link(world->space, topology, path[step].cell,
                               turned_heading(path[step], plan->inside));
        if (visit(trial, link)) {
            queue[count++] = link.cell;
        }
    }
    int worth = 0;
    for (int next = 0; next < count; next++) {
        if (count > most) {
            return 0;
        }
        worth += worth_of_cell(forecast, queue[next]);
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(world->space, topology, queue[next], side);
            if (visit(trial, link)) {
                queue[count++] = link.cell;
            }
        }
    }
    return worth;
}

// This shortens the plan to where it closes a loop or is blocked. It returns how good it is.
static int try_plan(const Trial *trial, LandPlan *plan) {
    const Forecast *forecast = trial->perception->forecast;
    const World *world = forecast->world;
    CellSet *seen = &trial->planner->seen;
    cell_set_reset(seen, &world->space->map);
    for (int step = 0; step <= forecast->steps; step++) {
        cell_set_add(seen, forecast->path[step].cell);
    }
    Segment path[LAND_PLAN_MOST_STEPS];
    Segment head = forecast->path[forecast->steps];
    int worth = 0;
    int steps = 0;
    bool painting = false;
    bool closes = false;
    for (; steps < plan->count; steps++) {
        Side side = turned_heading(head, (Turn)plan->turns[steps]);
        Link link = space_link(world->space, trial->topology, head.cell, side);
        if (space_blocks(world->space, link) || cell_set_has(seen, link.cell) ||
            (painting && worth_of_cell(forecast, link.cell) == 0) ||
            (plan->ends_at_seam &&
             cutting_tears(world->space, trial->topology, forecast->held.to, head.cell, side))) {
            closes = painting;
            break;
        }
        if (perception_finds_covered(trial->perception, link.cell, steps) &&
            steps < forecast->length) {
            break;
        }
        cell_set_add(seen, link.cell);
        painting = worth_of_cell(forecast, link.cell) > 0;
        worth += worth_of_cell(forecast, link.cell);
        head = segment_through(link, head.mirrored);
        path[steps] = head;
    }
    // The step that is blocked stays in a plan, so that it still closes when it is tried again.
    plan->count = steps ? min_int(steps + 1, plan->count) : 0;
    if (closes) {
        worth += worth_of_piece(trial, plan, path, steps) * (plan->needs_fold ? 2 : 1);
    }
    return 1000 * worth / (steps + STEPS_BETWEEN_PLANS) * RISKY_STEPS / (steps + RISKY_STEPS);
}

// A plan is straight legs with turns to one side between them, perhaps after a turn to the other.
static LandPlan random_plan(const Trial *trial, Random *random) {
    const LandSkill *skill = trial->skill;
    LandPlan plan = {.count = LAND_PLAN_MOST_STEPS,
                     .inside = random_below(random, 2) ? TURN_LEFT : TURN_RIGHT};
    plan.needs_fold = skill->plans_for_folds && trial->perception->forecast->held.present &&
                      random_below(random, 3) == 0;
    plan.ends_at_seam = plan.needs_fold && random_below(random, 2);
    plan.turns[0] = (uint8_t)random_below(random, 3);
    int step = 0;
    for (int corners = random_below(random, plan.needs_fold ? 2 : 5); corners > 0; corners--) {
        step += 1 + random_below(random, skill->longest_leg);
        plan.turns[min_int(step, LAND_PLAN_MOST_STEPS - 1)] = (uint8_t)plan.inside;
    }
    return plan;
}

Turn land_plan_next(LandPlan *plan, LandPlanner *planner, const Perception *perception,
                    const LandSkill *skill, Random *random) {
    const Forecast *forecast = perception->forecast;
    Segment head = forecast->path[forecast->steps];
    Trial trial = {.planner = planner,
                   .perception = perception,
                   .skill = skill,
                   .topology = fold_topology_on(forecast->fold, forecast_next_step(forecast))};
    bool holds =
        plan->count > 1 && plan->head == head.cell && (!plan->needs_fold || forecast->held.present);
    if (!holds || ++plan->age >= skill->steps_between_tries) {
        int best = holds ? try_plan(&trial, plan) : -1;
        for (int i = 0; i < skill->plans_tried; i++) {
            LandPlan other = random_plan(&trial, random);
            int worth = try_plan(&trial, &other);
            if (worth > best) {
                best = worth;
                *plan = other;
            }
        }
        plan->age = 0;
    }
    Turn turn = (Turn)plan->turns[0];
    plan->head =
        space_link(forecast->world->space, trial.topology, head.cell, turned_heading(head, turn))
            .cell;
    plan->count = max_int(plan->count - 1, 0);
    memmove(plan->turns, plan->turns + 1, (size_t)plan->count);
    return turn;
}
