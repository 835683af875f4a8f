// These are the player's intents that the server has not yet acted on, and where they take the
// player's snake.
#pragma once

#include "protocol/messages.h"
#include "rules/forecast.h"

enum { MOST_QUEUED_TURNS = 3 };

// It starts as {0}.
typedef struct {
    IntentQueue pending;
    // This has, for each pending turn, the cell where the player saw it happen.
    Cell turn_cells[MOST_INTENTS];
    int first_pending;
    // This is the number of the first intent that the server does not have.
    int first_unreceived;
    bool wants_boost;

    // The rest is set by prediction_update, and means something only while `alive`.
    bool alive;
    Forecast now;
    // These are the pending intents that are still to come at that time.
    IntentQueue waiting;

    // These are turns that the server made, and those that it made on the cell that was predicted.
    int turns;
    int turns_on_cell;
} Prediction;

// This forecasts the seat's snake from the confirmed world up to `tick`.
void prediction_update(Prediction *prediction, const World *world, int seat, Tick tick);
// This returns the forecast, taken on through the snake's next step.
Forecast prediction_next_step(const Prediction *prediction);

// These queue an intent for the earliest tick, and return whether they did. The world has not
// changed since the last update.
bool prediction_turn(Prediction *prediction, Turn turn);
bool prediction_boost(Prediction *prediction, bool boost, Tick tick);
bool prediction_fire(Prediction *prediction);

// The server made the oldest pending turn, with the head on `cell`.
void prediction_confirm_turn(Prediction *prediction, Cell cell);
// `current` says that the client has played every frame up to the message's tick.
void prediction_acknowledge(Prediction *prediction, const Frames *frames, bool current);
// This fills in the intents that the server does not have.
void prediction_write_input(const Prediction *prediction, Input *input);
