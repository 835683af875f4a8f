// This decides when a bot folds the world.
#pragma once

#include "ai/board_analysis.h"
#include "base/numbers.h"

typedef struct {
    // It fires when a fold is worth this many cells. With 0 it never does.
    int least_gain;
    // In trails it fires when it has less room than this.
    int least_room;
    // A patient bot leaves each surface alone for a good while, so that a fold is an event. The
    // wait runs from anybody's fold, so a crowd of such bots folds hardly more often than a few.
    bool is_patient;
} FoldSkill;

// This borrows everything, for one decision.
typedef struct {
    const FoldSkill *skill;
    const Perception *perception;
    Surveyor *surveyor;
    Random *random;
    int ticks_per_second;
} FoldChoice;

// `next` is the cell that it has chosen, or CELL_NONE.
bool fold_choice_fires(const FoldChoice *choice, Cell next);

// These two are for where a trigger folds the world at a touch.
bool fold_choice_seeks_trigger(const FoldChoice *choice);
bool fold_choice_shuns(const FoldChoice *choice, Cell cell);
