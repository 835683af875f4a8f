#include "load/load_test.h"

#include "base/alloc.h"
#include "system/json_line.h"
#include "system/log.h"
#include "system/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

// A server spends about half a millisecond on each handshake.
enum {
    MOST_JOINING = 64,
    MOST_STARTS_AT_ONCE = 4,
    STARTS_PER_SECOND = 400,
    EVENTS_AT_ONCE = 256,
    ENDINGS_LOGGED = 20
};

LoadTest *load_test_create(const LoadTestSettings *settings, uint64_t seed) {
    LoadTest *test = alloc_zeroed(1, sizeof *test);
    test->settings = *settings;
    test->group.settings = settings->bot;
    test->group.ai.random.state = seed;
    test->group.recorder.path = settings->record;
    test->events = epoll_create1(EPOLL_CLOEXEC);
    test->bots = alloc_zeroed((size_t)settings->count, sizeof(Bot));
    test->wakes = alloc_zeroed((size_t)settings->count, sizeof(Nanos));
    test->created = clock_now();
    return test;
}

void load_test_destroy(LoadTest *test) {
    // Every input is closed first, so that the programs all take their time to exit at once.
    for (int i = 0; i < test->settings.count; i++) {
        if (test->bots[i].program) {
            child_close_input(&test->bots[i].program->child);
        }
    }
    for (int i = 0; i < test->settings.count; i++) {
        bot_stop(&test->bots[i]);
    }
    while (test->leaving_count > 0) {
        child_stop(&test->leaving[--test->leaving_count]);
    }
    free(test->leaving);
    bot_ai_free(&test->group.ai);
    close(test->events);
    free(test->wakes);
    free(test->bots);
    free(test);
}

static void add_to_totals(LoadTestTotals *totals, const Bot *bot) {
    const Session *session = bot->session;
    Traffic traffic = bot_traffic(bot);
    bool was_dropped = bot->ended ? bot->joined || bot->is_newcomer : session->rejoins > 0;
    if (was_dropped) {
        totals->dropped++;
    }
    totals->desyncs += session->desyncs;
    totals->turns += session->prediction.turns;
    totals->turns_on_cell += session->prediction.turns_on_cell;
    totals->bytes_in += traffic.bytes_in;
    totals->bytes_out += traffic.bytes_out;
    if (bot->program) {
        faults_add(&totals->faults, bot->program->faults);
    }
}

static void watch(const LoadTest *test, int place, int socket) {
    epoll_ctl(test->events, EPOLL_CTL_ADD, socket,
              &(struct epoll_event){EPOLLIN | EPOLLET, {.u32 = (uint32_t)place}});
}

static bool start_bot(LoadTest *test, int place, Error *error) {
    Bot *bot = &test->bots[place];
    if (!bot_start(bot, &test->group, test->started + 1, error)) {
        return false;
    }
    test->started++;
    test->wakes[place] = 0;

    return true;
}

static bool ramp_up(LoadTest *test, Nanos now, Error *error) {
    const LoadTestSettings *settings = &test->settings;
    Hello *hello = &test->group.settings.hello;
    // The first bot opens the room, and the rest wait for its code.
    if (hello->opens_private_arena && test->joined > 0) {
        hello->opens_private_arena = false;
        memcpy(hello->code, session_arena_code(test->bots[0].session), CODE_CAPACITY);
        log_line("this private arena's code is %s", hello->code);
    }
    int most_joining = hello->opens_private_arena ? 1 : MOST_JOINING;
    Nanos interval = settings->ramp_seconds ? settings->ramp_seconds * SECOND / settings->count
                                            : SECOND / STARTS_PER_SECOND;
    for (int burst = 0; burst < MOST_STARTS_AT_ONCE; burst++) {
        if (test->started >= settings->count || test->started - test->joined >= most_joining ||
            now - test->created < test->started * interval) {
            break;
        }
        if (!start_bot(test, test->started, error)) {
            return false;
        }
    }
    if (test->joined == settings->count) {
        test->complete_since = now;
        test->at_completion = load_test_totals(test);
        test->group.round_trips = test->group.frame_delays = (Percentiles){0};
    }
    return true;
}

static void dismiss_program(LoadTest *test, Bot *bot) {
    child_close_input(&bot->program->child);
    test->leaving = alloc_reserve(test->leaving, &test->leaving_capacity, test->leaving_count + 1,
                                  sizeof(Child));
    test->leaving[test->leaving_count++] = bot->program->child;
    free(bot->program);
    bot->program = NULL;
}

static bool churn(LoadTest *test, Nanos now, Error *error) {
    for (int i = test->leaving_count - 1; i >= 0; i--) {
        if (child_can_be_stopped(&test->leaving[i])) {
            child_stop(&test->leaving[i]);
            test->leaving[i] = test->leaving[--test->leaving_count];
        }
    }
    const LoadTestSettings *settings = &test->settings;
    Nanos replaced = test->started - settings->count;
    int place = random_below(&test->group.ai.random, settings->count);
    Bot *bot = &test->bots[place];
    if (!settings->churn ||
        now - test->complete_since < (replaced + 1) * (60 * SECOND / settings->churn) ||
        !bot->joined || bot->ended) {
        return true;
    }
    add_to_totals(&test->retired, bot);
    int rounds_finished = bot->rounds_finished;
    if (bot->program) {
        dismiss_program(test, bot);
    }
    bot_stop(bot);
    bool started = start_bot(test, place, error);
    bot->rounds_finished = rounds_finished;
    bot->is_newcomer = true;
    return started;
}

static void update_bot(LoadTest *test, int place, bool readable) {
    Bot *bot = &test->bots[place];
    if (!bot->session || bot->ended) {
        return;
    }
    test->wakes[place] = bot_update(bot, &test->group, readable, clock_now());
    const Session *session = bot->session;
    if (session->state == SESSION_CONNECTING) {
        watch(test, place, bot_socket(bot));
    }
    if (session->state == SESSION_PLAYING && !bot->joined) {
        bot->joined = true;
        test->joined++;
    }
    if (session->state == SESSION_ENDED) {
        bot->ended = true;
        test->wakes[place] = INT64_MAX;
        if (++test->ended <= ENDINGS_LOGGED) {
            log_line("%s: %s", session->options.hello.name, session->ending.text);
        }
    }
}

bool load_test_update(LoadTest *test, Error *error) {
    struct epoll_event ready[EVENTS_AT_ONCE];
    for (int count = EVENTS_AT_ONCE, taken = 0;
         count == EVENTS_AT_ONCE && taken < test->settings.count; taken += count) {
        count = epoll_wait(test->events, ready, EVENTS_AT_ONCE, 0);
        for (int i = 0; i < count; i++) {
            update_bot(test, (int)ready[i].data.u32, true);
        }
    }
    Nanos now = clock_now();
    for (int place = 0; place < min_int(test->started, test->settings.count); place++) {
        if (test->wakes[place] <= now) {
            update_bot(test, place, false);
        }
    }
    if (!test->complete_since) {
        return ramp_up(test, now, error);
    }
    return churn(test, now, error);
}

int load_test_rounds_finished(const LoadTest *test) {
    int fewest = INT32_MAX;
    for (int i = 0; i < test->settings.count && fewest > 0; i++) {
        if (!test->bots[i].ended) {
            fewest = min_int(fewest, test->bots[i].rounds_finished);
        }
    }
    return fewest;
}

LoadTestTotals load_test_totals(const LoadTest *test) {
    LoadTestTotals totals = test->retired;
    for (const Bot *bot = test->bots; bot < test->bots + test->settings.count; bot++) {
        if (bot->session) {
            add_to_totals(&totals, bot);
        }
    }
    return totals;
}

enum { NAME_COLUMNS = 24, MOST_ROWS = 30 };

static void print_standings(const Match *match) {
    int ids[WORLD_MOST_SNAKES];
    int count = min_int(match_standings(match, ids), MOST_ROWS);
    printf("%s, round %d%s\n", match->world.space->map.name, match->round,
           match->playing ? ", still being played" : "");
    printf("%5s  %-*s %6s %6s %7s %8s\n", "Place", NAME_COLUMNS, "Name", "Score", "Kills", "Deaths",
           "Longest");
    for (int place = 0; place < count; place++) {
        const Player *player = &match->players[ids[place]];
        int padding = max_int(0, NAME_COLUMNS - text_columns(player->profile.name));
        printf("%5d  %s%*s %6d %6d %7d %8d\n", place + 1, player->profile.name, padding, "",
               player->tally.score, player->tally.kills, player->tally.deaths,
               player->tally.longest);
    }
}

static json_t *describe(const Percentiles *spread) {
    return json_pack("{si si si si}", "p50", percentiles_ms(spread, 50), "p90",
                     percentiles_ms(spread, 90), "p99", percentiles_ms(spread, 99), "max",
                     percentiles_ms(spread, 100));
}

static void print_spread(const char *what, const Percentiles *spread) {
    printf("%s: %d ms median, %d at 90%%, %d at 99%%, %d at most\n", what,
           percentiles_ms(spread, 50), percentiles_ms(spread, 90), percentiles_ms(spread, 99),
           percentiles_ms(spread, 100));
}

// This returns the rate for one bot, since all had joined.
static double per_second(const LoadTest *test, int64_t bytes) {
    if (!test->complete_since) {
        return 0;
    }
    return (double)bytes * SECOND / (double)(clock_now() - test->complete_since) /
           test->settings.count;
}

void report_print(const LoadTest *test, bool json) {
    LoadTestTotals totals = load_test_totals(test);
    const BotGroup *group = &test->group;
    const int *faults = totals.faults.counts;
    int connected = min_int(test->joined, test->settings.count);
    int late = totals.turns - totals.turns_on_cell;
    double in = per_second(test, totals.bytes_in - test->at_completion.bytes_in);
    double out = per_second(test, totals.bytes_out - test->at_completion.bytes_out);
    if (json) {
        json_t *result = json_pack("{si si si si si si si si}", "connected", connected, "dropped",
                                   totals.dropped, "desyncs", totals.desyncs, "turns", totals.turns,
                                   "turns_on_cell", totals.turns_on_cell, "late_turns", late,
                                   "ping_ms", percentiles_ms(&group->round_trips, 50), "replaced",
                                   test->joined - connected);
        json_object_update_new(
            result,
            json_pack("{so so sf sf s{si si si}}", "round_trip_ms", describe(&group->round_trips),
                      "frame_delay_ms", describe(&group->frame_delays), "bytes_in_per_second", in,
                      "bytes_out_per_second", out, "program", "late", faults[FAULT_LATE], "rubbish",
                      faults[FAULT_RUBBISH], "crashes", faults[FAULT_ENDED]));
        json_object_set_new(result, "saved_rounds", json_integer(group->saved_rounds));
        json_line_print(result);
        return;
    }
    const Session *first = test->bots[0].session;
    if (first && first->replica->has_match) {
        print_standings(&first->replica->match);
    }
    printf("%d connected, %d replaced, %d dropped, %d desyncs; %d of %d turns late\n", connected,
           test->joined - connected, totals.dropped, totals.desyncs, late, totals.turns);
    print_spread("Round trip", &group->round_trips);
    print_spread("Frame delay", &group->frame_delays);
    printf("Each bot: %.0f bytes a second in, %.0f out\n", in, out);
    if (test->settings.bot.controller.command) {
        printf("The program: %d steps missed, %d lines of rubbish, %d crashes\n",
               faults[FAULT_LATE], faults[FAULT_RUBBISH], faults[FAULT_ENDED]);
    }
}
