#include "rules/forecast.h"

#include "rules/cutting.h"

void forecast_start(Forecast *forecast, const World *world, int snake) {
    const Snake *real = &world->snakes[snake];
    forecast->world = world;
    forecast->snake = snake;
    forecast->tick = world->tick;
    forecast->fold = world->fold;
    forecast->path[0] = snake_head(real);
    forecast->steps = 0;
    forecast->slide_side = real->slide_side;
    forecast->boosting = real->boosting;
    forecast->boost_steps = real->boost_steps;
    forecast->length = snake_length(real);
    forecast->stopped = false;
    forecast->held = real->held;
}

bool forecast_can_fire(const Forecast *forecast) {
    return forecast->held.present && forecast->tick + 1 >= forecast->world->first_step &&
           cutting_can_fire_on(forecast->fold, forecast->tick + 1);
}

void forecast_tick_with(Forecast *forecast, IntentQueue *intents) {
    Decision decision =
        intents_take(intents, forecast->tick + 1, forecast->length, forecast->boosting);
    forecast->boosting = decision.boost;
    if (decision.fire && forecast_can_fire(forecast)) {
        forecast->fold = (Fold){
            .from = forecast->fold.to, .to = forecast->held.to, .started = forecast->tick + 1};
        forecast->held.present = false;
    }
    forecast_tick(forecast, decision.turn);
}

HeadState forecast_head(const Forecast *forecast) {
    Cell neck = forecast->steps > 0 ? forecast->path[forecast->steps - 1].cell
                                    : snake_neck(&forecast->world->snakes[forecast->snake]);
    return (HeadState){
        .head = forecast->path[forecast->steps], .neck = neck, .slide_side = forecast->slide_side};
}

Tick forecast_next_step(const Forecast *forecast) {
    Tick first = forecast->world->first_step;
    Tick next = forecast->tick < first ? first : forecast->tick + 1;
    return steps_on_tick(next, forecast->boosting, forecast->length) ? next : next + 1;
}

bool forecast_visits(const Forecast *forecast, Cell cell) {
    for (int step = 1; step <= forecast->steps; step++) {
        if (forecast->path[step].cell == cell) {
            return true;
        }
    }
    return false;
}

void forecast_tick(Forecast *forecast, Turn turn) {
    const World *world = forecast->world;
    Tick tick = ++forecast->tick;
    if (forecast->stopped || tick < world->first_step ||
        !steps_on_tick(tick, forecast->boosting, forecast->length)) {
        return;
    }
    HeadState head_state = forecast_head(forecast);
    Link link = head_state_steer(&head_state, world, fold_topology_on(forecast->fold, tick), turn);
    forecast->path[forecast->steps] = head_state.head;
    forecast->slide_side = head_state.slide_side;
    if (space_blocks(world->space, link) || forecast->steps == FORECAST_MOST_STEPS) {
        forecast->stopped = true;
        return;
    }
    if (world->rules.keeps_tails) {
        forecast->length++;
    } else if (!tick_is_ordinary_step(tick) && ++forecast->boost_steps == BOOST_STEPS_PER_SEGMENT) {
        forecast->boost_steps = 0;
        forecast->length--;
    }
    Segment head = segment_through(link, head_state.head.mirrored);
    if (world_feeds(world, head.cell, head.mirrored) && !forecast_visits(forecast, head.cell)) {
        forecast->length++;
    }
    forecast->path[++forecast->steps] = head;
    forecast->fold = fold_after_entering(forecast->fold, world, head.cell, tick);
    if (world->rules.carries_folds && cutting_offers_fold(world, forecast->fold, head.cell, tick)) {
        forecast->held =
            (HeldFold){.present = true, .to = trigger_topology(world->space->map.tiles[head.cell])};
    }
}
