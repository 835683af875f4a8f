// One round between two controllers, with no network or clock.
#pragma once

#include "programs/bot_controller.h"
#include "programs/program.h"

#include <stdatomic.h>

typedef struct {
    BotController controller;
    char name[NAME_CAPACITY];
} Entrant;

enum { DUEL_DRAWN = -1 };

// Borrows all that it points to.
typedef struct {
    const Space *space;
    Mode mode;
    int round_seconds;
    // How long a program has for each move.
    int move_ms;
    uint64_t seed;
    const Entrant *entrants[2];
    // For the log.
    const char *title;
    // Another thread may set it, to end the duel early.
    const atomic_bool *stop;
    MatchOptions options;
} Duel;

typedef struct {
    // A seat, or DUEL_DRAWN.
    int winner;
    int scores[2];
    Faults faults[2];
} DuelResult;

// Appends the replay. Fails only if a program cannot be started.
bool duel_play(const Duel *duel, DuelResult *result, Bytes *replay, Error *error);
