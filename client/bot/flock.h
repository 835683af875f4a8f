// Many bots, each with a connection of its own.
#pragma once

#include "bot/bad_link.h"
#include "session/autopilot.h"

typedef struct {
    Session *session;
    Autopilot pilot;
    // NULL on a direct connection.
    BadLink *link;
    bool renamed;
    bool joined;
    bool ended;
    bool saw_play;
    int rounds_finished;
} Bot;

typedef struct {
    Address server;
    int count;
    // Each bot's name is this one and a number.
    Hello hello;
    LinkFaults faults;
} FlockPlan;

typedef struct {
    FlockPlan plan;
    Bot *bots;
    // Bots are started a few at a time, so that the server is not hit by all at once.
    int started;
    int joined;
    int ended;
    Mind mind;
} Flock;

typedef struct {
    int connected;
    int dropped;
    int desyncs;
    int turns;
    int turns_on_cell;
    // The mean over the bots.
    int ping_ms;
} FlockTotals;

void flock_init(Flock *flock, const FlockPlan *plan, uint64_t seed);
void flock_free(Flock *flock);

// Returns false when a bot cannot be started.
bool flock_update(Flock *flock, Error *error);

// The fewest rounds that any bot still playing has seen end.
int flock_rounds_finished(const Flock *flock);
FlockTotals flock_totals(const Flock *flock);
