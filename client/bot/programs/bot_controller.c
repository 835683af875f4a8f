#include "programs/bot_controller.h"

#include <stddef.h>

const char *const BOT_CONTROLLER_NAMES[] = {
    "easy", "normal", "hard", "cheap", "hard-ignoring-folds", "hard-ignoring-hand", NULL};

Decision bot_controller_decide(BotControllerKind kind, BotAi *ai, const Forecast *forecast,
                               LandPlan *plan) {
    static const BotSkill SKILLS[] = {
        [BOT_CONTROLLER_EASY] = SKILL_EASY,
        [BOT_CONTROLLER_NORMAL] = SKILL_NORMAL,
        [BOT_CONTROLLER_HARD] = SKILL_HARD,
        [BOT_CONTROLLER_IGNORING_FOLDS] = SKILL_HARD_IGNORING_FOLDS,
        [BOT_CONTROLLER_IGNORING_HAND] = SKILL_HARD_IGNORING_HAND,
    };
    if (kind == BOT_CONTROLLER_CHEAP) {
        return bot_ai_wander(ai, forecast);
    }
    return bot_ai_decide(ai, forecast, SKILLS[kind], plan);
}
