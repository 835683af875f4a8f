// What steers a bot: a built-in AI, or a tester's program.
#pragma once

#include "ai/bot_ai.h"

typedef enum {
    BOT_CONTROLLER_EASY,
    BOT_CONTROLLER_NORMAL,
    BOT_CONTROLLER_HARD,
    BOT_CONTROLLER_CHEAP,
    BOT_CONTROLLER_IGNORING_FOLDS,
    BOT_CONTROLLER_IGNORING_HAND,
    BOT_CONTROLLER_PROGRAM
} BotControllerKind;
// Of the built-in ones. Ends with NULL.
extern const char *const BOT_CONTROLLER_NAMES[];

typedef struct {
    BotControllerKind kind;
    // Borrowed. For BOT_CONTROLLER_PROGRAM, a shell command.
    const char *command;
} BotController;

// For a built-in kind.
Decision bot_controller_decide(BotControllerKind kind, BotAi *ai, const Forecast *forecast,
                               LandPlan *plan);
