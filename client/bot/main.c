#include "bot/arguments.h"
#include "bot/report.h"
#include "session/server_list.h"
#include "system/log.h"
#include "tournament/tournament_command.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

// Waking for each datagram would cost more than it gains.
#define UPDATE_INTERVAL MILLISECOND

// Each bot has a socket.
static void allow_many_files(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static bool check_spread(const Percentiles *spread, int most_ms, const char *what, Error *error) {
    int ms = percentiles_ms(spread, 99);
    return most_ms == NO_LIMIT || (spread->total > 0 && ms <= most_ms) ||
           (spread->total > 0
                ? FAIL(error, "the %s was %d ms at the 99th percentile, which is over %d", what, ms,
                       most_ms)
                : FAIL(error, "the run was too short to measure the %s", what));
}

static bool judge(const Flock *flock, const BotArguments *given, Error *error) {
    FlockTotals totals = flock_totals(flock);
    int64_t late = totals.turns - totals.turns_on_cell;
    if (!flock->complete_since) {
        return FAIL(error, "only %d of %d could join", flock->joined, flock->plan.count);
    }
    if (totals.dropped > 0 || totals.desyncs > 0) {
        return FAIL(error, "%d dropped, %d desyncs", totals.dropped, totals.desyncs);
    }
    if (given->most_late_percent != NO_LIMIT && totals.turns == 0) {
        return FAIL(error, "no turn was made, so none could be judged late");
    }
    if (given->most_late_percent != NO_LIMIT &&
        late * 100 > (int64_t)given->most_late_percent * totals.turns) {
        return FAIL(error, "%d of %d turns were late, which is over %d%%", (int)late, totals.turns,
                    given->most_late_percent);
    }
    return check_spread(&flock->roost.round_trips, given->most_round_trip_ms, "round trip",
                        error) &&
           check_spread(&flock->roost.frame_delays, given->most_frame_delay_ms, "frame delay",
                        error);
}

static bool is_over(const Flock *flock, const BotArguments *given) {
    if (!flock->complete_since) {
        return flock->ended > 0;
    }
    return flock->ended == flock->plan.count ||
           (given->seconds != NO_LIMIT &&
            clock_now() - flock->complete_since >= given->seconds * SECOND) ||
           (given->rounds != NO_LIMIT && flock_rounds_finished(flock) >= given->rounds);
}

static bool play(Flock *flock, const BotArguments *given, Error *error) {
    for (Nanos next = 0; !is_over(flock, given) && clock_sleep_until(next);) {
        bool was_complete = flock->complete_since;
        next = clock_now() + UPDATE_INTERVAL;
        if (!flock_update(flock, error)) {
            return false;
        }
        if (flock->complete_since && !was_complete) {
            log_line("all %d joined", flock->plan.count);
        }
    }
    return judge(flock, given, error);
}

static bool run(BotArguments *given, Error *error) {
    BotPlan *plan = &given->plan.bot;
    if (!keys_start(error) || !address_resolve(given->server, DEFAULT_PORT, &plan->server, error)) {
        return false;
    }
    if (given->status) {
        return server_list_print_one(plan->server, given->json, error);
    }
    if (given->password_file && !password_read(given->password_file, plan->hello.password,
                                               sizeof plan->hello.password, error)) {
        return false;
    }
    clock_hold_stop_signals();
    allow_many_files();
    Flock *flock = flock_create(&given->plan, randombytes_random());
    bool good = play(flock, given, error);
    report_print(flock, given->json);
    flock_destroy(flock);
    return good;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "tournament") == 0) {
        return tournament_command(argc - 1, argv + 1);
    }
    BotArguments given = bot_arguments_read(argc, argv);
    Error error;
    if (!run(&given, &error)) {
        log_line("snakefold-bot: %s", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
