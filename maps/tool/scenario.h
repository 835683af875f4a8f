// Scenarios: a map, snakes and their moves, played through the rules with no mode.
#pragma once

#include "base/error.h"

#include <jansson.h>

enum { SCENARIO_MOST_STEPS = 1000000, SCENARIO_MOST_SNAKE_STEPS = 100000000 };

// Returns the result, which the caller releases, or NULL with the cause.
json_t *scenario_play(const json_t *scenario, Error *error);
