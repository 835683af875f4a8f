#include "session/prediction.h"

#include "base/numbers.h"

#include <string.h>

void prediction_update(Prediction *prediction, const World *world, int seat, Tick tick) {
    prediction->alive = seat != SNAKE_NONE && world->snakes[seat].alive;
    if (!prediction->alive) {
        return;
    }
    prediction->waiting = prediction->pending;
    forecast_start(&prediction->now, world, seat);
    // This leaves room for the steps of queued turns.
    Tick furthest = world->tick + FORECAST_MOST_STEPS - MOST_QUEUED_TURNS - 1;
    while (prediction->now.tick < tick && prediction->now.tick < furthest) {
        forecast_tick_with(&prediction->now, &prediction->waiting);
    }
}

Forecast prediction_next_step(const Prediction *prediction) {
    Forecast forecast = prediction->now;
    IntentQueue waiting = prediction->waiting;
    while (forecast.steps == prediction->now.steps && !forecast.stopped) {
        forecast_tick_with(&forecast, &waiting);
    }
    return forecast;
}

static bool add_intent(Prediction *prediction, Intent intent) {
    if (!intents_push(&prediction->pending, intent)) {
        return false;
    }
    intents_push(&prediction->waiting, intent);
    return true;
}

// A third turn the same way in as many steps would close a loop onto the snake's own body.
static bool queue_takes(const IntentQueue *waiting, IntentKind kind) {
    int turns = 0;
    int same = 0;
    for (int i = 0; i < waiting->count; i++) {
        if (intent_is_turn(waiting->items[i])) {
            turns++;
        }
        if (waiting->items[i].kind == kind) {
            same++;
        }
    }
    return turns < MOST_QUEUED_TURNS && same < 2;
}

static Cell cell_of_last_turn(const Prediction *prediction) {
    Forecast forecast = prediction->now;
    IntentQueue waiting = prediction->waiting;
    Cell cell = CELL_NONE;
    for (int ticks = 0; waiting.count > 0 && ticks < FORECAST_MOST_STEPS; ticks++) {
        cell = forecast.path[forecast.steps].cell;
        forecast_tick_with(&forecast, &waiting);
    }
    return cell;
}

bool prediction_turn(Prediction *prediction, Turn turn) {
    Intent intent = {.kind = turn == TURN_LEFT ? INTENT_LEFT : INTENT_RIGHT,
                     .tick = prediction->now.tick + 1};
    if (!prediction->alive || !queue_takes(&prediction->waiting, intent.kind) ||
        !add_intent(prediction, intent)) {
        return false;
    }
    prediction->turn_cells[prediction->pending.count - 1] = cell_of_last_turn(prediction);
    return true;
}

bool prediction_boost(Prediction *prediction, bool boost, Tick tick) {
    Intent intent = {.kind = boost ? INTENT_BOOST_ON : INTENT_BOOST_OFF, .tick = tick + 1};
    if (boost == prediction->wants_boost || !add_intent(prediction, intent)) {
        return false;
    }
    prediction->wants_boost = boost;
    return true;
}

bool prediction_fire(Prediction *prediction) {
    if (!prediction->alive || !forecast_can_fire(&prediction->now)) {
        return false;
    }
    for (int i = 0; i < prediction->waiting.count; i++) {
        if (prediction->waiting.items[i].kind == INTENT_FIRE) {
            return false;
        }
    }
    return add_intent(prediction, (Intent){.kind = INTENT_FIRE, .tick = prediction->now.tick + 1});
}

static void drop_pending(Prediction *prediction, int count) {
    count = clamp_int(count, 0, prediction->pending.count);
    intents_drop(&prediction->pending, count);
    memmove(prediction->turn_cells, prediction->turn_cells + count,
            (size_t)prediction->pending.count * sizeof(Cell));
    prediction->first_pending += count;
    prediction->first_unreceived = max_int(prediction->first_unreceived, prediction->first_pending);
}

void prediction_confirm_turn(Prediction *prediction, Cell cell) {
    for (int i = 0; i < prediction->pending.count; i++) {
        if (intent_is_turn(prediction->pending.items[i])) {
            prediction->turns++;
            if (prediction->turn_cells[i] == cell) {
                prediction->turns_on_cell++;
            }
            drop_pending(prediction, i + 1);
            return;
        }
    }
}

void prediction_acknowledge(Prediction *prediction, const Frames *frames, bool current) {
    prediction->first_unreceived = clamp_int(frames->intents_received, prediction->first_unreceived,
                                             prediction->first_pending + prediction->pending.count);
    if (current) {
        drop_pending(prediction, frames->intents_received - frames->intents_waiting -
                                     prediction->first_pending);
    }
}

void prediction_write_input(const Prediction *prediction, Input *input) {
    input->first_intent = prediction->first_unreceived;
    input->intents = prediction->pending;
    intents_drop(&input->intents, prediction->first_unreceived - prediction->first_pending);
}
