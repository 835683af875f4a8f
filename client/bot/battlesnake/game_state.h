// A step as a request of Battlesnake's API, version 1, and its answer as a move.
#pragma once

#include <jansson.h>

// All are borrowed: the latest `map`, `links` and `step` messages.
typedef struct {
    const json_t *map;
    const json_t *links;
    const json_t *step;
    const char *game_id;
    int turn;
} GameState;

json_t *game_state_describe(const GameState *state);
// NULL unless the direction is one of the four. Backwards is forward.
const char *game_state_move(const GameState *state, const char *direction);
