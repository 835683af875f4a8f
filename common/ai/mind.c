#include "ai/mind.h"

// What a move is worth. Each kind outweighs all those below it.
enum {
    WORTH_FATAL = -1000000,
    WORTH_CELL_SHORT_OF_ROOM = -2000,
    WORTH_RIVAL_HEAD = -1500,
    WORTH_PRIZE = 600,
    WORTH_STAGE_TOO_EARLY = -150,
    WORTH_STRAIGHT_ON = 6,
    WORTH_WHIM = 8,
};

enum {
    SPARE_ROOM = 8,
    MOST_ROOM_NEEDED = 250,
    FOOD_SEARCH_CELLS = 220,
    PRIZES_COUNTED = 4,
    BOOST_FROM_LENGTH = 12,
    CLOSING_WARNING_TICKS = 6 * TICKS_PER_SECOND,
    // Bots leave rested triggers alone for a while, so that people get to choose first.
    TRIGGER_COURTESY_TICKS = 6 * TICKS_PER_SECOND,
};

void mind_free(Mind *mind) {
    cell_set_free(&mind->seen);
}

// Whether a body still covers the cell after its snake has taken `steps` more steps.
static bool is_covered(const World *world, Cell cell, int steps) {
    int id = world_occupant(world, cell);
    if (id == SNAKE_NONE) {
        return false;
    }
    const Snake *snake = &world->snakes[id];
    // Looking along more of the tail would make long snakes slow to think about.
    int leaving = min_int(min_int(steps - snake->doubled, snake->cell_count - 1), 6);
    for (int i = 0; i < leaving; i++) {
        if (snake_segment(snake, snake_tail_number(snake) + i).cell == cell) {
            return false;
        }
    }
    return true;
}

static bool is_prize(const Forecast *forecast, Cell cell) {
    const World *world = forecast->world;
    Tick earlier = forecast->tick - TRIGGER_COURTESY_TICKS;
    return world_has_food(world, cell) ||
           (earlier > 0 &&
            fold_after_entering(forecast->fold, &world->space->map, cell, earlier).started ==
                earlier);
}

typedef struct {
    int room;
    int prize_worth;
    int nearest_prize;
    int prizes;
} Survey;

static Survey survey_from(Mind *mind, const Forecast *forecast, Cell start, int room_needed) {
    const World *world = forecast->world;
    Tick first_step = forecast_next_step(forecast);
    cell_set_reset(&mind->seen, &world->space->map);
    for (int step = 0; step <= forecast->steps; step++) {
        cell_set_add(&mind->seen, forecast->path[step].cell);
    }
    cell_set_add(&mind->seen, start);
    mind->queue[0] = (MindVisit){start, 1};
    Survey survey = {.room = 1};
    for (int next = 0; next < survey.room && survey.room < MIND_MOST_CELLS; next++) {
        MindVisit visit = mind->queue[next];
        if (survey.prizes < PRIZES_COUNTED && is_prize(forecast, visit.cell)) {
            // Each further prize counts for less, so that a bot goes for one and does not dither.
            survey.prize_worth += (WORTH_PRIZE / (visit.distance + 1) + 200 - 8 * visit.distance) >>
                                  (2 * survey.prizes);
            survey.nearest_prize = survey.prizes++ ? survey.nearest_prize : visit.distance;
        }
        if (survey.room >= room_needed && next >= (survey.prizes ? 60 : FOOD_SEARCH_CELLS)) {
            break;
        }
        Topology topology =
            fold_topology_on(forecast->fold, first_step + (Tick)visit.distance * TICKS_PER_STEP);
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(world->space, topology, visit.cell, side);
            if (!space_blocks(world->space, link) && !cell_set_has(&mind->seen, link.cell) &&
                !world_is_closed_on(world, first_step + TICKS_PER_SECOND, link.cell) &&
                !is_covered(world, link.cell, visit.distance)) {
                cell_set_add(&mind->seen, link.cell);
                mind->queue[survey.room++] = (MindVisit){link.cell, visit.distance + 1};
            }
        }
    }
    return survey;
}

// Looks along each line out of the cell for a head that is coming its way. A forecast is ahead of
// what is known of the others, so they may be that many steps closer than they seem.
static int danger_at(const Forecast *forecast, Topology topology, Cell cell) {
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
            if (id != forecast->snake && head.cell == link.cell && !beatable) {
                danger += head.left_by == link.entry ? 2 : gap == 0;
            }
            break;
        }
    }
    return danger;
}

// How far a cell is into the part of a closing arena that it is time to leave.
static int stages_too_early(const Forecast *forecast, Cell cell) {
    const Closing *closing = &forecast->world->closing;
    return closing->stages
               ? max_int(0, closing_stage_on(closing, forecast->tick + CLOSING_WARNING_TICKS) -
                                closing->stages[cell])
               : 0;
}

static int weigh(Mind *mind, const Forecast *forecast, Turn turn, Survey *survey) {
    const World *world = forecast->world;
    Topology topology = fold_topology_on(forecast->fold, forecast_next_step(forecast));
    Helm helm = forecast_helm(forecast);
    Link link = space_link(world->space, topology, helm.head.cell, turned_heading(helm.head, turn));
    if (space_blocks(world->space, link) || link.cell == helm.neck ||
        world_is_closed_on(world, forecast_next_step(forecast), link.cell) ||
        forecast_visits(forecast, link.cell) || is_covered(world, link.cell, forecast->steps)) {
        return WORTH_FATAL;
    }
    int room_needed = min_int(forecast->length + SPARE_ROOM, MOST_ROOM_NEEDED);
    *survey = survey_from(mind, forecast, link.cell, room_needed);
    return WORTH_CELL_SHORT_OF_ROOM * max_int(0, room_needed - survey->room) +
           WORTH_STAGE_TOO_EARLY * stages_too_early(forecast, link.cell) +
           WORTH_RIVAL_HEAD * danger_at(forecast, topology, link.cell) +
           max_int(0, survey->prize_worth) + (turn == TURN_NONE ? WORTH_STRAIGHT_ON : 0) +
           random_below(&mind->random, WORTH_WHIM);
}

Decision mind_decide(Mind *mind, const Forecast *forecast) {
    Decision decision = {TURN_NONE, false};
    int best = WORTH_FATAL;
    for (Turn turn = TURN_NONE; turn <= TURN_RIGHT; turn++) {
        Survey survey = {0};
        int worth = weigh(mind, forecast, turn, &survey);
        if (worth > best) {
            best = worth;
            // A heap of food is somebody's remains, and worth a race.
            bool heap = survey.prizes == PRIZES_COUNTED && survey.nearest_prize <= 4;
            decision = (Decision){turn, worth > 0 && heap && forecast->length >= BOOST_FROM_LENGTH};
        }
    }
    return decision;
}
