// Putting a scenario's snake on the board.
#pragma once

#include "base/error.h"
#include "rules/world.h"

#include <jansson.h>

// Reads `body`, `facing` and `length`.
bool scenario_snake_place(World *world, int id, const json_t *snake, Error *error);
// Gives each placed snake its "land", and then the cells of its body.
bool scenario_snakes_take_land(World *world, const json_t *snakes, Error *error);
