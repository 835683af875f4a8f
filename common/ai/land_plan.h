// A bot chooses its loops in territory by drawing a few at random, and following the one that gains
// land fastest.
#pragma once

#include "ai/board_analysis.h"
#include "base/numbers.h"

enum { LAND_PLAN_MOST_STEPS = 64, LAND_PLAN_LARGEST_PIECE = 1200 };

// This starts as {0}.
typedef struct {
    uint8_t turns[LAND_PLAN_MOST_STEPS];
    int count;
    // This is the side that it means to cut off.
    Turn inside;
    // It counts on the links of the fold that the snake holds.
    bool needs_fold;
    bool ends_at_seam;
    // These say where the head should be now, and how many steps ago other plans were tried.
    Cell head;
    int age;
} LandPlan;

typedef struct {
    int plans_tried;
    int steps_between_tries;
    int longest_leg;
    // Anything larger is taken to be open.
    int largest_piece;
    bool plans_for_folds;
} LandSkill;

// This is only working space, and starts as {0}.
typedef struct {
    CellSet seen;
    Cell queue[LAND_PLAN_LARGEST_PIECE + SIDE_COUNT];
} LandPlanner;

// This returns the turn that the plan has next, after making a new plan if that is due. The caller
// may take another, which ends the plan.
Turn land_plan_next(LandPlan *plan, LandPlanner *planner, const Perception *perception,
                    const LandSkill *skill, Random *random);
