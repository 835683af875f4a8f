// A forecast carries one snake forward from a world that stands still: through seams, portals,
// slides and folds, its own included. It never dies; at a wall it waits for the server's word.
#pragma once

#include "rules/intents.h"
#include "rules/tick.h"

enum { FORECAST_MOST_STEPS = 32 };

// This borrows the world, and is good until that changes.
typedef struct {
    const World *world;
    int snake;
    // This is the last tick that was forecast.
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

// The snake must be alive.
void forecast_start(Forecast *forecast, const World *world, int snake);
// This forecasts one more tick. The turn is used only if the snake steps on it.
void forecast_tick(Forecast *forecast, Turn turn);

// This does the same, with what is due of the intents.
void forecast_tick_with(Forecast *forecast, IntentQueue *intents);
// This asks about the next tick.
bool forecast_can_fire(const Forecast *forecast);

HeadState forecast_head(const Forecast *forecast);
// This returns the tick of the snake's next step.
Tick forecast_next_step(const Forecast *forecast);
// This returns whether the forecast head has been in the cell.
bool forecast_visits(const Forecast *forecast, Cell cell);
