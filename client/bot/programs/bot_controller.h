// A bot is steered by a built-in AI, or by a tester's program.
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
// These are the names of the built-in kinds, and end with NULL.
extern const char *const BOT_CONTROLLER_NAMES[];

typedef struct {
    BotControllerKind kind;
    // For BOT_CONTROLLER_PROGRAM, this is a shell command. It is borrowed.
    const char *command;
} BotController;

// This is for a built-in kind.
Decision bot_controller_decide(BotControllerKind kind, BotAi *ai, const Forecast *forecast,
                               LandPlan *plan);
