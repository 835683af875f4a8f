// This decides how a bot plays. It knows space only by the links, so seams and portals need no
// special care.
#pragma once

#include "ai/land_plan.h"
#include "ai/target_search.h"
#include "rules/speed.h"

// A gentle bot seeks no food, keeps away from other heads and paint, and would sooner die than
// touch a trigger. It is for the first game, and has no name to be chosen by.
typedef enum {
    SKILL_EASY,
    SKILL_NORMAL,
    SKILL_HARD,
    SKILL_GENTLE,
    // These two are for tournaments, to show what the surface is worth.
    SKILL_HARD_IGNORING_FOLDS,
    SKILL_HARD_IGNORING_HAND
} BotSkill;
// This ends with NULL.
extern const char *const SKILL_NAMES[];

// This starts as {.random = {seed}}. It remembers nothing between moves, so one can serve many
// snakes.
typedef struct {
    Random random;
    // This is the speed of the match that it is asked about, since bots wait in real seconds.
    Speed speed;
    Surveyor surveyor;
    LandPlanner planner;
    TargetSearch target_search;
} BotAi;

void bot_ai_free(BotAi *ai);

// This decides the step that follows the forecast. Each snake has a plan of its own.
Decision bot_ai_decide(BotAi *ai, const Forecast *forecast, BotSkill skill, LandPlan *plan);
// This only keeps clear of what is in the next cell, and turns now and then. It costs next to
// nothing.
Decision bot_ai_wander(BotAi *ai, const Forecast *forecast);
