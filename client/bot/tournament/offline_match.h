// An offline match is one round among controllers, with no network or clock.
#pragma once

#include "programs/bot_controller.h"
#include "programs/program.h"
#include "system/files.h"

#include <stdatomic.h>

enum { MOST_MATCH_SNAKES = 8 };

typedef struct {
    BotController controller;
    char name[NAME_CAPACITY];
    // For a Battlesnake server, the entrant owns this command, which its controller borrows.
    char *adapter;
} Entrant;

// This borrows all that it points to.
typedef struct {
    const Space *space;
    Mode mode;
    MatchOptions options;
    int round_seconds;
    // This is how long a program has for each move.
    int move_ms;
    uint64_t seed;
    // This is for the log.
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
    // This is 0 if it never died.
    int last_death_tick;
    Faults faults;
} SeatResult;

// This fills in a result for each seat, and appends the replay. It fails only if a program cannot
// be started.
bool offline_match_play(const OfflineMatch *given, SeatResult *results, Tick *last_tick,
                        Bytes *replay, Error *error);
