// One snake carried forward from a world that stands still: through seams, portals, slides and
// folds, its own included. It never dies; at a wall it waits for the server's word.
#pragma once

#include "rules/intents.h"
#include "rules/tick.h"

enum { FORECAST_MOST_STEPS = 32 };

// Borrows the world, and is good until that changes.
typedef struct {
    const World *world;
    int snake;
    // The last tick forecast.
    Tick tick;
    Fold fold;
    // path[0] is the real head and path[steps] the forecast one.
    Segment path[FORECAST_MOST_STEPS + 1];
    int steps;
    Turn slide_side;
    bool boosting;
    int boost_steps;
    int length;
    bool stopped;
    HeldFold held;
} Forecast;

// The snake is alive.
void forecast_start(Forecast *forecast, const World *world, int snake);
// Forecasts one more tick. The turn is used only if the snake steps on it.
void forecast_tick(Forecast *forecast, Turn turn);

// The same, with what is due of the intents.
void forecast_tick_with(Forecast *forecast, IntentQueue *intents);
// On the next tick.
bool forecast_can_fire(const Forecast *forecast);

HeadState forecast_head(const Forecast *forecast);
// The tick of the snake's next step.
Tick forecast_next_step(const Forecast *forecast);
// Whether the forecast head has been in the cell.
bool forecast_visits(const Forecast *forecast, Cell cell);
