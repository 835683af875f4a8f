// Many bots in one thread: starting them, replacing them, and adding up how they fare.
#pragma once

#include "bot/bot.h"
#include "net/udp_transport.h"

typedef struct {
    BotPlan bot;
    int count;
    // To start them all, or 0 for as fast as is polite.
    int ramp_seconds;
    // Once all have joined, this many a minute leave, and new ones take their places.
    int churn;
} FlockPlan;

typedef struct {
    int dropped;
    int desyncs;
    int turns;
    int turns_on_cell;
    int64_t bytes_in;
    int64_t bytes_out;
    Faults faults;
} FlockTotals;

typedef struct {
    FlockPlan plan;
    Roost roost;
    int events;
    Bot *bots;
    // When each bot next needs an update. Apart from the bots, so that it is quick to look through.
    Nanos *wakes;
    Nanos created;
    // These two count newcomers too.
    int started;
    int joined;
    int ended;
    // When the first of every place had joined, or 0.
    Nanos complete_since;
    // Of the bots that have left on purpose; and of all, as of that moment.
    FlockTotals retired;
    FlockTotals at_completion;
} Flock;

Flock *flock_create(const FlockPlan *plan, uint64_t seed);
void flock_destroy(Flock *flock);

// Never waits. Returns false when a bot cannot be started.
bool flock_update(Flock *flock, Error *error);

// The fewest rounds that any bot still playing has seen end.
int flock_rounds_finished(const Flock *flock);
FlockTotals flock_totals(const Flock *flock);
