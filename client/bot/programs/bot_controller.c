#include "programs/bot_controller.h"

#include <stddef.h>

const char *const BOT_CONTROLLER_NAMES[] = {"easy", "normal", "hard", "cheap", NULL};

Decision bot_controller_decide(BotControllerKind kind, BotAi *ai, const Forecast *forecast) {
    return kind == BOT_CONTROLLER_CHEAP ? bot_ai_wander(ai, forecast)
                                        : bot_ai_decide(ai, forecast, (BotSkill)kind);
}
