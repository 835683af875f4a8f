// How a bot plays. It knows space only by the links, so seams and portals need no special care.
#pragma once

#include "base/numbers.h"
#include "rules/forecast.h"
#include "space/cell_set.h"

enum { MIND_MOST_CELLS = 400 };

typedef struct {
    Cell cell;
    int distance;
} MindVisit;

// Starts as {.random = {seed}}. It remembers nothing between moves, so one can serve many snakes.
typedef struct {
    Random random;
    CellSet seen;
    MindVisit queue[MIND_MOST_CELLS + SIDE_COUNT];
} Mind;

typedef struct {
    Turn turn;
    bool boost;
} Decision;

void mind_free(Mind *mind);

// Decides the step that follows the forecast.
Decision mind_decide(Mind *mind, const Forecast *forecast);
