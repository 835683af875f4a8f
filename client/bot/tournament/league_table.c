#include "tournament/league_table.h"

#include "system/json_line.h"
#include "system/table.h"
#include "system/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

Interval share_interval(int wins, int decided) {
    const double z = 1.959964;
    if (decided == 0) {
        return (Interval){0, 1};
    }
    double centre = (wins + z * z / 2) / (decided + z * z);
    double reach =
        z * sqrt((double)wins * (decided - wins) / decided + z * z / 4) / (decided + z * z);
    return (Interval){wins ? centre - reach : 0, wins < decided ? centre + reach : 1};
}

typedef struct {
    int entrant;
    int wins;
    int losses;
    int draws;
    Faults faults;
} Record;

static Record record_of(int entrant, const Pairing *pairings, int count) {
    Record record = {entrant};
    for (const Pairing *pairing = pairings; pairing < pairings + count; pairing++) {
        for (int seat = 0; seat < 2; seat++) {
            if (pairing->seats[seat] == entrant) {
                record.wins += pairing->result.winner == seat;
                record.losses += pairing->result.winner == !seat;
                record.draws += pairing->result.winner == DUEL_DRAWN;
                faults_add(&record.faults, pairing->result.faults[seat]);
            }
        }
    }
    return record;
}

static double share_of(const Record *record) {
    return record->wins ? (double)record->wins / (record->wins + record->losses) : 0;
}

static json_t *with_record(json_t *row, const Record *record) {
    int decided = record->wins + record->losses;
    Interval interval = share_interval(record->wins, decided);
    json_object_update_new(row, json_pack("{si si si so sf sf}", "wins", record->wins, "losses",
                                          record->losses, "draws", record->draws, "win_percent",
                                          decided ? json_real(100 * share_of(record)) : json_null(),
                                          "low_percent", 100 * interval.low, "high_percent",
                                          100 * interval.high));
    return row;
}

static json_t *list_pairings(const Tournament *tournament) {
    json_t *rows = json_array();
    for (const Pairing *pairing = tournament->pairings;
         pairing < tournament->pairings + tournament->pairing_count;
         pairing += tournament->matches) {
        Record record = record_of(pairing->seats[0], pairing, tournament->matches);
        json_array_append_new(
            rows, with_record(json_pack("{ss ss ss}", "mind",
                                        tournament->entrants[pairing->seats[0]].name, "against",
                                        tournament->entrants[pairing->seats[1]].name, "map",
                                        tournament->maps[pairing->map].id),
                              &record));
    }
    return rows;
}

static int compare_records(const void *first, const void *second) {
    double a = share_of(first);
    double b = share_of(second);
    return a != b ? (a < b) - (a > b)
                  : ((const Record *)first)->entrant - ((const Record *)second)->entrant;
}

static json_t *list_standings(const Tournament *tournament) {
    Record records[MOST_ENTRANTS];
    for (int i = 0; i < tournament->entrant_count; i++) {
        records[i] = record_of(i, tournament->pairings, tournament->pairing_count);
    }
    qsort(records, (size_t)tournament->entrant_count, sizeof *records, compare_records);
    json_t *rows = json_array();
    for (const Record *record = records; record < records + tournament->entrant_count; record++) {
        const int *faults = record->faults.counts;
        json_t *row = with_record(
            json_pack("{ss}", "mind", tournament->entrants[record->entrant].name), record);
        json_object_update_new(row,
                               json_pack("{si si si}", "late", faults[FAULT_LATE], "rubbish",
                                         faults[FAULT_RUBBISH], "crashes", faults[FAULT_ENDED]));
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *list_matches(const Tournament *tournament) {
    json_t *rows = json_array();
    for (const Pairing *pairing = tournament->pairings;
         pairing < tournament->pairings + tournament->pairing_count; pairing++) {
        const char *names[] = {tournament->entrants[pairing->seats[0]].name,
                               tournament->entrants[pairing->seats[1]].name};
        const DuelResult *result = &pairing->result;
        json_array_append_new(
            rows, json_pack("{ss s[ss] s[ii] ss?}", "match",
                            tournament_pairing_title(tournament, pairing).text, "minds", names[0],
                            names[1], "scores", result->scores[0], result->scores[1], "winner",
                            result->winner == DUEL_DRAWN ? NULL : names[result->winner]));
    }
    return rows;
}

void league_table_print(const Tournament *tournament, bool json) {
    Path replays;
    text_copy_printable(replays.text, sizeof replays.text, tournament->replays.text);
    json_t *result = json_pack(
        "{si ss so so so ss?}", "seed", tournament->seed, "mode", MODE_NAMES[tournament->mode],
        "standings", list_standings(tournament), "pairings", list_pairings(tournament), "matches",
        list_matches(tournament), "replays", replays.text[0] ? replays.text : NULL);
    if (json) {
        json_line_print(result);
        return;
    }
    table_print(json_object_get(result, "pairings"));
    putchar('\n');
    table_print(json_object_get(result, "standings"));
    printf(
        "\nPercentages are of decided matches. Low and high bound a 95%% confidence interval.\n");
    if (replays.text[0]) {
        printf("The replays are in %s\n", replays.text);
    }
    json_decref(result);
}
