// A load test runs many bots in one thread. It starts them, replaces them, and reports how they
// fare.
#pragma once

#include "load/bot.h"
#include "udp/udp_transport.h"

typedef struct {
    BotSettings bot;
    int count;
    // This is the time over which they all start. With 0 they start as fast as is polite.
    int ramp_seconds;
    // Once all have joined, this many a minute leave, and new ones take their places.
    int churn;
    // This is borrowed, and may be NULL.
    const char *record;
} LoadTestSettings;

typedef struct {
    int dropped;
    int desyncs;
    int turns;
    int turns_on_cell;
    int64_t bytes_in;
    int64_t bytes_out;
    Faults faults;
} LoadTestTotals;

typedef struct {
    LoadTestSettings settings;
    BotGroup group;
    int events;
    Bot *bots;
    // This says when each bot next needs an update. It lies apart from the bots, so that it is
    // quick to look through.
    Nanos *wakes;
    // These are the programs of bots that have left, which get a moment to exit.
    Child *leaving;
    int leaving_count;
    int leaving_capacity;
    Nanos created;
    // These two count newcomers too.
    int started;
    int joined;
    int ended;
    // This is when the first of every place had joined, or 0.
    Nanos complete_since;
    // The first counts the bots that have left on purpose. The second counts all, as of
    // `complete_since`.
    LoadTestTotals retired;
    LoadTestTotals at_completion;
} LoadTest;

LoadTest *load_test_create(const LoadTestSettings *settings, uint64_t seed);
void load_test_destroy(LoadTest *test);

// This never waits. It returns false when a bot cannot be started.
bool load_test_update(LoadTest *test, Error *error);

// This returns the fewest rounds that any bot still playing has seen end.
int load_test_rounds_finished(const LoadTest *test);
LoadTestTotals load_test_totals(const LoadTest *test);

void report_print(const LoadTest *test, bool json);
