// This finds the way to what is worth a journey: a fold, or handed fruit.
#pragma once

#include "ai/board_analysis.h"

enum { TARGET_SEARCH_MOST_CELLS = 2000 };

typedef struct {
    int most_cells;
    // This is in bites. With 0 the bot leaves folds alone.
    int fold_worth;
    // It also makes for a trigger that would fold the world at a touch.
    bool sets_off_triggers;
    // This says whether it thinks of the hand that it would have on the way.
    bool changes_hand;
} TargetSkill;

typedef struct {
    Cell cell;
    int16_t distance;
    bool mirrored;
    uint8_t first_turn;
} SearchedCell;

// This is only working space, and starts as {0}.
typedef struct {
    // There is one for each hand.
    CellSet seen[2];
    SearchedCell queue[TARGET_SEARCH_MOST_CELLS + SIDE_COUNT];
} TargetSearch;

typedef struct {
    Turn turn;
    // This is on the scale of a BoardAnalysis's prizes, and is 0 if there is nothing to go for.
    int worth;
} Preference;

Preference target_search_run(TargetSearch *search, const Perception *perception,
                             const TargetSkill *skill);
