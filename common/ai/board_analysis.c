#include "ai/board_analysis.h"

#include "base/numbers.h"

enum {
    WORTH_PRIZE = 600,
    RIVAL_SEARCH_CELLS = 150,
    MOST_RISK_STEPS = 3,
    // Looking along more of a tail would make long snakes slow to think about.
    MOST_TAIL_CELLS = 6,
    // Bots leave rested triggers alone for a while, so that people get to choose first.
    TRIGGER_COURTESY_TICKS = 6 * TICKS_PER_SECOND,
};

int perception_head_number(const Perception *perception, const Snake *other) {
    int number = max_int(other->head_number - perception->reaction_steps, snake_tail_number(other));
    while (number < other->head_number &&
           snake_segment(other, number).left_by ==
               side_opposite(snake_segment(other, number).entered_by)) {
        number++;
    }
    return number;
}

bool perception_finds_covered(const Perception *perception, Cell cell, int steps) {
    const World *world = perception->forecast->world;
    int id = world_occupant(world, cell);
    if (id == SNAKE_NONE) {
        return false;
    }
    const Snake *snake = &world->snakes[id];
    int leaving =
        world->rules.keeps_tails
            ? 0
            : min_int(min_int(steps - snake->doubled, snake->cell_count - 1), MOST_TAIL_CELLS);
    for (int i = 0; i < leaving; i++) {
        if (snake_segment(snake, snake_tail_number(snake) + i).cell == cell) {
            return false;
        }
    }
    int known = id == perception->forecast->snake ? snake->head_number
                                                  : perception_head_number(perception, snake);
    for (int number = snake->head_number; number > known; number--) {
        if (snake_segment(snake, number).cell == cell) {
            return false;
        }
    }
    return true;
}

static bool is_prize(const Forecast *forecast, Cell cell) {
    const World *world = forecast->world;
    Tick earlier = forecast->tick - TRIGGER_COURTESY_TICKS;
    return world_feeds(world, cell, forecast->path[forecast->steps].mirrored) ||
           (earlier > 0 && tile_is_trigger(world->space->map.tiles[cell]) &&
            fold_after_entering(forecast->fold, world, cell, earlier).started == earlier);
}

static void begin(Surveyor *surveyor, const Forecast *forecast) {
    cell_set_reset(&surveyor->seen, &forecast->world->space->map);
    for (int step = 0; step <= forecast->steps; step++) {
        cell_set_add(&surveyor->seen, forecast->path[step].cell);
    }
}

// This returns how many steps ago the snake's head was in the cell, or `most` + 1 if that is
// longer.
static int age_of_segment(const Snake *snake, Cell cell, int most) {
    int age = 0;
    while (age <= most && age < snake->cell_count &&
           snake_segment(snake, snake->head_number - age).cell != cell) {
        age++;
    }
    return age < snake->cell_count ? age : most + 1;
}

int board_analysis_risk(Surveyor *surveyor, const Perception *perception, Cell cell) {
    const Forecast *forecast = perception->forecast;
    const World *world = forecast->world;
    Topology topology = fold_topology_on(forecast->fold, forecast_next_step(forecast));
    int reach = min_int(perception->reaction_steps + forecast->steps, MOST_RISK_STEPS) + 1;
    begin(surveyor, forecast);
    cell_set_add(&surveyor->seen, cell);
    surveyor->queue[0] = (AnalysedCell){.cell = cell};
    for (int next = 0, count = 1; next < count && count < BOARD_ANALYSIS_MOST_CELLS; next++) {
        AnalysedCell visit = surveyor->queue[next];
        int id = world_occupant(world, visit.cell);
        if (id != SNAKE_NONE) {
            const Snake *other = &world->snakes[id];
            int seen_age = min_int(perception->reaction_steps, other->cell_count - 1);
            int age =
                id == forecast->snake ? seen_age + 1 : age_of_segment(other, visit.cell, seen_age);
            int risk = reach - visit.distance;
            if (other->boosting) {
                risk++;
            }
            if (snake_length(other) + 1 >= forecast->length) {
                risk++;
            }
            if (age == seen_age && risk > 0) {
                return risk;
            }
            if (age >= seen_age && next > 0) {
                continue;
            }
        }
        if (visit.distance > reach) {
            continue;
        }
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(world->space, topology, visit.cell, side);
            if (!space_blocks(world->space, link) && cell_set_add(&surveyor->seen, link.cell)) {
                surveyor->queue[count++] =
                    (AnalysedCell){.cell = link.cell, .distance = (int16_t)(visit.distance + 1)};
            }
        }
    }
    return 0;
}

Rivals board_analysis_rivals(Surveyor *surveyor, const Perception *perception) {
    const Forecast *forecast = perception->forecast;
    const World *world = forecast->world;
    Topology topology = fold_topology_on(forecast->fold, forecast_next_step(forecast));
    Rivals rivals = {.count = 0};
    begin(surveyor, forecast);
    surveyor->queue[0] = (AnalysedCell){.cell = forecast->path[forecast->steps].cell};
    for (int next = 0, count = 1; next < count && count < RIVAL_SEARCH_CELLS; next++) {
        AnalysedCell visit = surveyor->queue[next];
        int id = world_occupant(world, visit.cell);
        if (id != SNAKE_NONE && !world_are_allies(world, id, forecast->snake) &&
            snake_head(&world->snakes[id]).cell == visit.cell &&
            rivals.count < BOARD_ANALYSIS_MOST_RIVALS) {
            if (rivals.count == 0) {
                rivals.nearest = visit.distance;
            }
            rivals.ids[rivals.count++] = id;
        }
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(world->space, topology, visit.cell, side);
            if (!space_blocks(world->space, link) && !cell_set_has(&surveyor->seen, link.cell)) {
                cell_set_add(&surveyor->seen, link.cell);
                surveyor->queue[count++] =
                    (AnalysedCell){.cell = link.cell, .distance = (int16_t)(visit.distance + 1)};
            }
        }
    }
    return rivals;
}

static void note_prize(BoardAnalysis *analysis, int distance) {
    // Each further prize counts for less, so that a bot goes for one and does not dither.
    analysis->prize_worth +=
        (WORTH_PRIZE / (distance + 1) + 200 - 8 * distance) >> (2 * analysis->prizes);
    if (analysis->prizes == 0) {
        analysis->nearest_prize = distance;
    }
    analysis->prizes++;
}

BoardAnalysis board_analysis_from(Surveyor *surveyor, const Perception *perception, Cell start,
                                  int room_needed, const Rivals *rivals) {
    const Forecast *forecast = perception->forecast;
    const World *world = forecast->world;
    Tick first_step = forecast_next_step(forecast);
    int count = 0;
    begin(surveyor, forecast);
    int rival_count = rivals ? rivals->count : 0;
    for (int i = 0; i < rival_count; i++) {
        const Snake *rival = &world->snakes[rivals->ids[i]];
        Cell head = snake_segment(rival, perception_head_number(perception, rival)).cell;
        surveyor->queue[count++] = (AnalysedCell){.cell = head, .rival = true};
    }
    cell_set_add(&surveyor->seen, start);
    surveyor->queue[count++] = (AnalysedCell){.cell = start, .distance = 1};
    BoardAnalysis analysis = {.room = 1};
    for (int next = 0; next < count && count < BOARD_ANALYSIS_MOST_CELLS; next++) {
        AnalysedCell visit = surveyor->queue[next];
        if (!visit.rival && analysis.prizes < BOARD_ANALYSIS_MOST_PRIZES &&
            is_prize(forecast, visit.cell)) {
            note_prize(&analysis, visit.distance);
        }
        if (!rivals && analysis.room >= room_needed &&
            next >= min_int(analysis.prizes ? 60 : INT16_MAX, perception->food_search_cells)) {
            break;
        }
        Tick arrival = first_step + (Tick)visit.distance * TICKS_PER_STEP;
        Topology topology =
            fold_topology_on(forecast->fold, perception->foresees_folds ? arrival : first_step);
        Tick open_until =
            (perception->foresees_shrinking ? arrival : first_step) + TICKS_PER_SECOND;
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(world->space, topology, visit.cell, side);
            if (!space_blocks(world->space, link) && !cell_set_has(&surveyor->seen, link.cell) &&
                !world_is_closed_on(world, open_until, link.cell) &&
                !perception_finds_covered(perception, link.cell, visit.distance)) {
                cell_set_add(&surveyor->seen, link.cell);
                surveyor->queue[count++] = (AnalysedCell){.cell = link.cell,
                                                          .distance = (int16_t)(visit.distance + 1),
                                                          .rival = visit.rival};
                if (visit.rival) {
                    analysis.rivals_room++;
                } else {
                    analysis.room++;
                }
            }
        }
    }
    return analysis;
}
