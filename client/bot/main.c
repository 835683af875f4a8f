#include "base/alloc.h"
#include "bot/report.h"
#include "session/server_list.h"
#include "system/log.h"
#include "system/options.h"

#include <sodium.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { MOST_BOTS = 4096, NO_LIMIT = -1 };
#define UPDATE_INTERVAL (5 * MILLISECOND)

typedef struct {
    const char *server;
    const char *password_file;
    FlockPlan plan;
    bool status;
    int seconds;
    int rounds;
    bool json;
} Arguments;

static Arguments read_arguments(int argc, char **argv) {
    Arguments given = {"127.0.0.1", .plan = {.count = 1, .hello = {.bot = true}},
                       .seconds = NO_LIMIT, .rounds = NO_LIMIT};
    LinkFaults *faults = &given.plan.faults;
    const char *name = "Bot";
    const char *code = "";
    const Option options[] = {
        {"connect", "HOST[:PORT]", "the server (default 127.0.0.1:8642)", .text = &given.server},
        {"count", "N", "how many bots (default 1)", .number = &given.plan.count, .low = 1,
         .high = MOST_BOTS},
        {"seconds", "S", "stop this long after all have joined", .number = &given.seconds,
         .high = 10000000},
        {"rounds", "N", "stop when all have seen N rounds end", .number = &given.rounds, .low = 1,
         .high = 1000000},
        {"name", "NAME", "the bots' name, before their numbers (default Bot)", .text = &name},
        {"code", "CODE", "join this private arena", .text = &code},
        {"password-file", "FILE", "give the server the password in this file",
         .text = &given.password_file},
        {"lag", "MS", "add this much to the round trip", .number = &faults->lag_ms, .high = 5000},
        {"jitter", "MS", "vary each datagram's delay by up to this, either way",
         .number = &faults->jitter_ms, .high = 5000},
        {"loss", "PERCENT", "lose this share of datagrams in each direction",
         .number = &faults->loss_percent, .high = 100},
        {"status", NULL, "only ask the server how it is", .flag = &given.status},
        {"json", NULL, "print the totals as JSON, in place of the standings", .flag = &given.json},
    };
    const CommandLine line = {"snakefold-bot",
                              "[OPTIONS]\n\nPlays on a server with bots, each on its own "
                              "connection.\nFails if any is refused, dropped or out of step.",
                              options, COUNT_OF(options)};
    options_parse(&line, argc, argv);
    options_copy_text(&line, "name", name, given.plan.hello.name, NAME_CAPACITY - 16);
    options_copy_text(&line, "code", code, given.plan.hello.code, CODE_CAPACITY);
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
    // A datagram can leave a bad link only at an update, so those need more of them.
    Nanos interval = link_faults_any(given->plan.faults) ? MILLISECOND : UPDATE_INTERVAL;
    while (clock_now() < end && clock_sleep_until(clock_now() + interval)) {
        if (!flock_update(flock, error)) {
            return false;
        }
        if (!all_joined && flock->ended > 0) {
            return FAIL(error, "only %d of %d could join", flock->joined, flock->plan.count);
        }
        if (!all_joined && flock->joined == flock->plan.count) {
            all_joined = true;
            log_line("all %d joined", flock->plan.count);
            end = given->seconds == NO_LIMIT ? end : clock_now() + given->seconds * SECOND;
        }
        if (flock->ended == flock->plan.count ||
            (given->rounds != NO_LIMIT && flock_rounds_finished(flock) >= given->rounds)) {
            break;
        }
    }
    FlockTotals totals = flock_totals(flock);
    return (totals.dropped == 0 && totals.desyncs == 0) ||
           FAIL(error, "%d dropped, %d desyncs", totals.dropped, totals.desyncs);
}

static bool run(Arguments *given, Error *error) {
    FlockPlan *plan = &given->plan;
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
    Flock flock;
    flock_init(&flock, plan, randombytes_random());
    bool good = play(&flock, given, error);
    report_print(&flock, given->json);
    flock_free(&flock);
    return good;
}

int main(int argc, char **argv) {
    Arguments given = read_arguments(argc, argv);
    Error error;
    if (!run(&given, &error)) {
        log_line("snakefold-bot: %s", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
