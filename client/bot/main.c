#include "battlesnake/adapter.h"
#include "bot/arguments.h"
#include "load/load_test.h"
#include "system/files.h"
#include "system/log.h"
#include "tournament/tournament_command.h"
#include "udp/discovery.h"
#include "udp/server_list.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

// Waking for each datagram would cost more than it gains.
#define UPDATE_INTERVAL MILLISECOND

static bool check_spread(const Percentiles *spread, int most_ms, const char *what, Error *error) {
    if (most_ms == NO_LIMIT) {
        return true;
    }
    if (spread->total == 0) {
        return FAIL(error, "the run was too short to measure the %s", what);
    }
    int ms = percentiles_ms(spread, 99);
    if (ms > most_ms) {
        return FAIL(error, "the %s was %d ms at the 99th percentile, which is over %d", what, ms,
                    most_ms);
    }
    return true;
}

static bool judge(const LoadTest *test, const BotArguments *given, Error *error) {
    LoadTestTotals totals = load_test_totals(test);
    int64_t late = totals.turns - totals.turns_on_cell;
    if (!test->complete_since) {
        return FAIL(error, "only %d of %d could join", test->joined, test->settings.count);
    }
    if (totals.dropped > 0 || totals.desyncs > 0) {
        return FAIL(error, "%d dropped, %d desyncs", totals.dropped, totals.desyncs);
    }
    if (given->strict && !faults_check_none(totals.faults, "the program", error)) {
        return false;
    }
    if (given->most_late_percent != NO_LIMIT && totals.turns == 0) {
        return FAIL(error, "no turn was made, so none could be judged late");
    }
    if (given->most_late_percent != NO_LIMIT &&
        late * 100 > (int64_t)given->most_late_percent * totals.turns) {
        return FAIL(error, "%d of %d turns were late, which is over %d%%", (int)late, totals.turns,
                    given->most_late_percent);
    }
    return check_spread(&test->group.round_trips, given->most_round_trip_ms, "round trip", error) &&
           check_spread(&test->group.frame_delays, given->most_frame_delay_ms, "frame delay",
                        error);
}

static bool is_over(const LoadTest *test, const BotArguments *given) {
    if (!test->complete_since) {
        return test->ended > 0;
    }
    return test->ended == test->settings.count ||
           (given->seconds != NO_LIMIT &&
            clock_now() - test->complete_since >= given->seconds * SECOND) ||
           (given->rounds != NO_LIMIT && load_test_rounds_finished(test) >= given->rounds);
}

static bool play(LoadTest *test, const BotArguments *given, Error *error) {
    Nanos next = 0;
    while (!is_over(test, given) && clock_sleep_until(next)) {
        bool was_complete = test->complete_since;
        next = clock_now() + UPDATE_INTERVAL;
        if (!load_test_update(test, error)) {
            return false;
        }
        if (test->complete_since && !was_complete) {
            log_line("all %d joined", test->settings.count);
        }
    }
    return judge(test, given, error);
}

static bool find_server(BotArguments *given, WebTarget *web, Error *error) {
    BotSettings *settings = &given->settings.bot;
    ServerLink link;
    if (!server_link_parse(given->server, DEFAULT_PORT, &link, error)) {
        return false;
    }
    if (!link.is_url || given->status) {
        return discovery_locate(given->server, DEFAULT_PORT, &settings->server, error);
    }
    hello_take_fragment(&settings->hello, link.fragment);
    settings->web = web;
    return web_target_find(web, &link, error);
}

static bool run(BotArguments *given, WebTarget *web, Error *error) {
    BotSettings *settings = &given->settings.bot;
    if (!keys_start(error) || !find_server(given, web, error)) {
        return false;
    }
    if (given->status) {
        return server_list_print_one(settings->server, given->json, error);
    }
    if (given->password_file && !password_read(given->password_file, settings->hello.password,
                                               sizeof settings->hello.password, error)) {
        return false;
    }
    const char *record = given->settings.record;
    if (record && file_size(record) >= 0) {
        return FAIL(error, "%s exists already; a replay needs a new name", record);
    }
    if (given->key_file && !key_pair_load(given->key_file, &settings->keys, error)) {
        return false;
    }
    clock_hold_stop_signals();
    descriptors_raise_limit();
    LoadTest *test = load_test_create(&given->settings, randombytes_random());
    bool good = play(test, given, error);
    if (!bot_recorder_close(&test->group.recorder, error)) {
        good = false;
    }
    report_print(test, given->json);
    load_test_destroy(test);
    return good;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "tournament") == 0) {
        return tournament_command(argc - 1, argv + 1);
    }
    if (argc == 3 && strcmp(argv[1], "battlesnake") == 0 && adapter_takes(argv[2])) {
        return adapter_run(argv[2]);
    }
    BotArguments given = bot_arguments_read(argc, argv);
    Error error;
    WebTarget web = {0};
    bool good = run(&given, &web, &error);
    web_target_free(&web);
    if (!good) {
        log_line("snakefold-bot: %s", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
