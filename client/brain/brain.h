// What steers a bot: a built-in mind, or a tester's program.
#pragma once

#include "ai/mind.h"

// The first three are the BotSkills.
typedef enum { BRAIN_EASY, BRAIN_NORMAL, BRAIN_HARD, BRAIN_CHEAP, BRAIN_PROGRAM } BrainKind;
// Of the built-in ones. Ends with NULL.
extern const char *const BRAIN_NAMES[];

typedef struct {
    BrainKind kind;
    // Borrowed. For BRAIN_PROGRAM, a shell command.
    const char *command;
} Brain;

// For a built-in kind.
Decision brain_decide(BrainKind kind, Mind *mind, const Forecast *forecast);
