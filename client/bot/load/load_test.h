// A load test runs many bots in one thread. It starts them, replaces them, and reports how they
// fare.
#pragma once

#include "load/bot.h"
#include "udp/udp_transport.h"

typedef struct {
    BotSettings bot;
    int count;
    // To start them all, or 0 for as fast as is polite.
    int ramp_seconds;
    // Once all have joined, this many a minute leave, and new ones take their places.
    int churn;
    // Borrowed, or NULL.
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
    // When each bot next needs an update. Apart from the bots, so that it is quick to look through.
    Nanos *wakes;
    // The programs of bots that have left, which get a moment to exit.
    Child *leaving;
    int leaving_count;
    int leaving_capacity;
    Nanos created;
    // These two count newcomers too.
    int started;
    int joined;
    int ended;
    // When the first of every place had joined, or 0.
    Nanos complete_since;
    // Of the bots that have left on purpose; and of all, as of that moment.
    LoadTestTotals retired;
    LoadTestTotals at_completion;
} LoadTest;

LoadTest *load_test_create(const LoadTestSettings *settings, uint64_t seed);
void load_test_destroy(LoadTest *test);

// Never waits. Returns false when a bot cannot be started.
bool load_test_update(LoadTest *test, Error *error);

// The fewest rounds that any bot still playing has seen end.
int load_test_rounds_finished(const LoadTest *test);
LoadTestTotals load_test_totals(const LoadTest *test);

void report_print(const LoadTest *test, bool json);
