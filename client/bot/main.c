#include "base/alloc.h"
#include "bot/report.h"
#include "system/log.h"
#include "system/options.h"

#include <sodium.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { MOST_BOTS = 4096, NO_LIMIT = -1 };
#define UPDATE_INTERVAL (5 * MILLISECOND)

typedef struct {
    const char *server;
    int count;
    int seconds;
    int rounds;
    bool json;
} Arguments;

static Arguments read_arguments(int argc, char **argv) {
    Arguments given = {"127.0.0.1", 1, NO_LIMIT, NO_LIMIT, false};
    const Option options[] = {
        {"connect", "HOST[:PORT]", "the server (default 127.0.0.1:8642)", .text = &given.server},
        {"count", "N", "how many bots (default 1)", .number = &given.count, .low = 1,
         .high = MOST_BOTS},
        {"seconds", "S", "stop this long after all have joined", .number = &given.seconds,
         .high = 10000000},
        {"rounds", "N", "stop when all have seen N rounds end", .number = &given.rounds, .low = 1,
         .high = 1000000},
        {"json", NULL, "print the totals as JSON, in place of the standings", .flag = &given.json},
    };
    const CommandLine line = {"snakefold-bot",
                              "[OPTIONS]\n\nPlays on a server with bots, each on its own "
                              "connection.\nFails if any is refused, dropped or out of step.",
                              options, COUNT_OF(options)};
    options_parse(&line, argc, argv);
    return given;
}

// Each bot has a socket.
static void allow_many_files(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static bool play(Flock *flock, const Arguments *given, Error *error) {
    bool all_joined = false;
    Nanos end = INT64_MAX;
    while (clock_now() < end && clock_sleep_until(clock_now() + UPDATE_INTERVAL)) {
        if (!flock_update(flock, error)) {
            return false;
        }
        if (!all_joined && flock->ended > 0) {
            return FAIL(error, "only %d of %d could join", flock->joined, flock->count);
        }
        if (!all_joined && flock->joined == flock->count) {
            all_joined = true;
            log_line("all %d joined", flock->count);
            end = given->seconds == NO_LIMIT ? end : clock_now() + given->seconds * SECOND;
        }
        if (flock->ended == flock->count ||
            (given->rounds != NO_LIMIT && flock_rounds_finished(flock) >= given->rounds)) {
            break;
        }
    }
    FlockTotals totals = flock_totals(flock);
    return (totals.dropped == 0 && totals.desyncs == 0) ||
           FAIL(error, "%d dropped, %d desyncs", totals.dropped, totals.desyncs);
}

int main(int argc, char **argv) {
    Arguments given = read_arguments(argc, argv);
    Error error = {"libsodium cannot start"};
    Address server;
    bool good = sodium_init() >= 0 && address_resolve(given.server, DEFAULT_PORT, &server, &error);
    if (good) {
        clock_hold_stop_signals();
        allow_many_files();
        Flock flock;
        flock_init(&flock, server, given.count, randombytes_random());
        good = play(&flock, &given, &error);
        report_print(&flock, given.json);
        flock_free(&flock);
    }
    if (!good) {
        log_line("snakefold-bot: %s", error.text);
    }
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
