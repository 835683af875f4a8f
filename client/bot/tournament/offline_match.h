// One round among controllers, with no network or clock.
#pragma once

#include "programs/bot_controller.h"
#include "programs/program.h"
#include "system/files.h"

#include <stdatomic.h>

enum { MOST_MATCH_SNAKES = 8 };

typedef struct {
    BotController controller;
    char name[NAME_CAPACITY];
    // What the controller's command points to, for a Battlesnake server.
    Path adapter;
} Entrant;

// Borrows all that it points to.
typedef struct {
    const Space *space;
    Mode mode;
    MatchOptions options;
    int round_seconds;
    // How long a program has for each move.
    int move_ms;
    uint64_t seed;
    // For the log.
    const char *title;
    // Another thread may set it, to end the match early.
    const atomic_bool *stop;
    int snakes;
    const Entrant *entrants[MOST_MATCH_SNAKES];
} OfflineMatch;

typedef struct {
    int score;
    int place;
    bool won;
    int deaths[DEATH_CAUSES];
    // 0 if it never died.
    int last_death_tick;
    Faults faults;
} SeatResult;

// Fills in a result for each seat, and appends the replay. Fails only if a program cannot be
// started.
bool offline_match_play(const OfflineMatch *given, SeatResult *results, Tick *last_tick,
                        Bytes *replay, Error *error);
