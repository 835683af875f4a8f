#include "load/report.h"

#include "system/json_line.h"
#include "system/text.h"

#include <stdio.h>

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

// For one bot, since all had joined.
static double per_second(const LoadTest *test, int64_t bytes) {
    return test->complete_since
               ? (double)bytes * SECOND / (double)(clock_now() - test->complete_since) /
                     test->settings.count
               : 0;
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
