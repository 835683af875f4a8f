// This works out what a bot makes of the space round its head.
#pragma once

#include "rules/forecast.h"
#include "space/cell_set.h"

enum {
    BOARD_ANALYSIS_MOST_CELLS = 400,
    BOARD_ANALYSIS_MOST_RIVALS = 3,
    BOARD_ANALYSIS_MOST_PRIZES = 4
};

typedef struct {
    Cell cell;
    int16_t distance;
    bool rival;
} AnalysedCell;

// This is only working space, and starts as {0}.
typedef struct {
    CellSet seen;
    AnalysedCell queue[BOARD_ANALYSIS_MOST_CELLS + SIDE_COUNT];
} Surveyor;

// This is one snake's view of the world.
typedef struct {
    const Forecast *forecast;
    // It does not know of a turn that another snake made within this many steps.
    int reaction_steps;
    // This says whether it thinks of the links that a fold under way will bring.
    bool foresees_folds;
    // This says whether it thinks of which cells will have closed by the time it gets to them.
    bool foresees_shrinking;
    int food_search_cells;
} Perception;

typedef struct {
    // These are cells that it gets to before any of the rivals, and cells that they get to first.
    int room;
    int rivals_room;
    int prize_worth;
    int nearest_prize;
    int prizes;
} BoardAnalysis;

typedef struct {
    int ids[BOARD_ANALYSIS_MOST_RIVALS];
    int count;
    // This is in steps.
    int nearest;
} Rivals;

// This returns whether it takes a body to cover the cell after `steps` more steps.
bool perception_finds_covered(const Perception *perception, Cell cell, int steps);
// This returns the other snake's head as it is believed to be: the real one, or the last that went
// straight on.
int perception_head_number(const Perception *perception, const Snake *other);

// A rival may have turned since it was last seen. This is 0 if no rival could be in the cell after
// the next step, or only one that would lose there, and else the larger the nearer one was.
int board_analysis_risk(Surveyor *surveyor, const Perception *perception, Cell cell);
Rivals board_analysis_rivals(Surveyor *surveyor, const Perception *perception);
// This spreads out from `start`, a step ahead. Without rivals it stops once it has found enough.
BoardAnalysis board_analysis_from(Surveyor *surveyor, const Perception *perception, Cell start,
                                  int room_needed, const Rivals *rivals);
