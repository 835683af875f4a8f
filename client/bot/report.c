#include "bot/report.h"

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

void report_print(const Flock *flock, bool json) {
    FlockTotals totals = flock_totals(flock);
    if (json) {
        json_line_print(json_pack("{si si si si si si}", "connected", totals.connected, "dropped",
                                  totals.dropped, "desyncs", totals.desyncs, "turns", totals.turns,
                                  "turns_on_cell", totals.turns_on_cell, "ping_ms",
                                  totals.ping_ms));
        return;
    }
    if (flock->started > 0 && flock->bots[0].session->replica.has_match) {
        print_standings(&flock->bots[0].session->replica.match);
    }
    printf(
        "%d connected, %d dropped, %d desyncs, ping %d ms; %d of %d turns on the predicted cell\n",
        totals.connected, totals.dropped, totals.desyncs, totals.ping_ms, totals.turns_on_cell,
        totals.turns);
}
