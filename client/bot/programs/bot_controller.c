#include "programs/bot_controller.h"

#include <stddef.h>

const char *const BOT_CONTROLLER_NAMES[] = {
    "easy", "normal", "hard", "cheap", "hard-ignoring-folds", "hard-ignoring-hand", NULL};

Decision bot_controller_decide(BotControllerKind kind, BotAi *ai, const Forecast *forecast,
                               LandPlan *plan) {
    static const BotSkill SKILLS[] = {
        SKILL_EASY, SKILL_NORMAL,
        SKILL_HARD, [BOT_CONTROLLER_IGNORING_FOLDS] = SKILL_HARD_IGNORING_FOLDS,
        SKILL_HARD_IGNORING_HAND};
    return kind == BOT_CONTROLLER_CHEAP ? bot_ai_wander(ai, forecast)
                                        : bot_ai_decide(ai, forecast, SKILLS[kind], plan);
}
