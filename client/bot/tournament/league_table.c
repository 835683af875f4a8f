#include "tournament/league_table.h"

#include "base/alloc.h"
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
    int64_t score;
    Faults faults;
} Record;

// This returns the best of its seats, or NULL if it has none.
static const SeatResult *result_of(const Tournament *tournament, const ScheduledMatch *match,
                                   int entrant) {
    const SeatResult *best = NULL;
    for (int seat = 0; seat < tournament->snakes; seat++) {
        if (match->seats[seat] == entrant && (!best || match->results[seat].place < best->place)) {
            best = &match->results[seat];
        }
    }
    return best;
}

static Record record_of(const Tournament *tournament, int entrant) {
    Record record = {.entrant = entrant};
    for (int i = 0; i < tournament->scheduled; i++) {
        const ScheduledMatch *match = &tournament->schedule[i];
        const SeatResult *result = result_of(tournament, match, entrant);
        if (!result) {
            continue;
        }
        if (result->won) {
            record.wins++;
        } else if (result->place > 1) {
            record.losses++;
        } else {
            record.draws++;
        }
        record.score += result->score;
        for (int seat = 0; seat < tournament->snakes; seat++) {
            if (match->seats[seat] == entrant) {
                faults_add(&record.faults, match->results[seat].faults);
            }
        }
    }
    return record;
}

bool league_table_check_no_faults(const Tournament *tournament, Error *error) {
    for (int entrant = 0; entrant < tournament->entrant_count; entrant++) {
        if (!faults_check_none(record_of(tournament, entrant).faults,
                               tournament->entrants[entrant].name, error)) {
            return false;
        }
    }
    return true;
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

// This adds a row for each map, which counts who placed higher.
static void add_pairings(json_t *rows, const Tournament *tournament, int first, int second) {
    Record records[MOST_TOURNAMENT_MAPS] = {0};
    unsigned pair = 1U << first | 1U << second;
    for (int i = 0; i < tournament->scheduled; i++) {
        const ScheduledMatch *match = &tournament->schedule[i];
        if ((match->group & pair) == pair) {
            int lead = result_of(tournament, match, second)->place -
                       result_of(tournament, match, first)->place;
            if (lead > 0) {
                records[match->map].wins++;
            } else if (lead < 0) {
                records[match->map].losses++;
            } else {
                records[match->map].draws++;
            }
        }
    }
    for (int map = 0; map < tournament->map_count; map++) {
        if (records[map].wins + records[map].losses + records[map].draws > 0) {
            json_array_append_new(
                rows, with_record(json_pack("{ss ss ss}", "mind", tournament->entrants[first].name,
                                            "against", tournament->entrants[second].name, "map",
                                            tournament->maps[map].id),
                                  &records[map]));
        }
    }
}

static json_t *list_pairings(const Tournament *tournament) {
    json_t *rows = json_array();
    for (int first = 0; first < tournament->entrant_count; first++) {
        for (int second = first + 1; second < tournament->entrant_count; second++) {
            add_pairings(rows, tournament, first, second);
        }
    }
    return rows;
}

static double mean_score(const Record *record) {
    return (double)record->score / max_int(record->wins + record->losses + record->draws, 1);
}

static int compare_records(const void *first, const void *second) {
    const Record *a = first;
    const Record *b = second;
    bool by_score = a->wins + a->losses + b->wins + b->losses == 0;
    double a_value = by_score ? mean_score(a) : share_of(a);
    double b_value = by_score ? mean_score(b) : share_of(b);
    if (a_value != b_value) {
        return a_value > b_value ? -1 : 1;
    }
    return a->entrant - b->entrant;
}

static json_t *list_standings(const Tournament *tournament) {
    Record records[MOST_ENTRANTS];
    for (int i = 0; i < tournament->entrant_count; i++) {
        records[i] = record_of(tournament, i);
    }
    qsort(records, (size_t)tournament->entrant_count, sizeof *records, compare_records);
    json_t *rows = json_array();
    for (const Record *record = records; record < records + tournament->entrant_count; record++) {
        const int *faults = record->faults.counts;
        json_t *row = with_record(
            json_pack("{ss}", "mind", tournament->entrants[record->entrant].name), record);
        json_object_update_new(
            row, json_pack("{si si si so*}", "late", faults[FAULT_LATE], "rubbish",
                           faults[FAULT_RUBBISH], "crashes", faults[FAULT_ENDED], "mean_score",
                           tournament->snakes == 2 ? NULL : json_real(mean_score(record))));
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *count_causes(const SeatResult *result) {
    json_t *causes = json_object();
    for (int cause = 0; cause < DEATH_CAUSES; cause++) {
        if (result->deaths[cause]) {
            json_object_set_new(causes, DEATH_CAUSE_NAMES[cause],
                                json_integer(result->deaths[cause]));
        }
    }
    return causes;
}

static json_t *describe_match(const Tournament *tournament, const ScheduledMatch *match) {
    json_t *row =
        json_pack("{ss s[] s[] sn si ss sI sI s[] s[] s[]}", "match",
                  tournament_match_title(tournament, match).text, "minds", "scores", "winner",
                  "number", match->number, "map", tournament->maps[match->map].id, "seed",
                  (json_int_t)tournament_match_seed(tournament, match), "last_tick",
                  (json_int_t)match->last_tick, "places", "causes", "last_deaths");
    for (int seat = 0; seat < tournament->snakes; seat++) {
        const SeatResult *result = &match->results[seat];
        json_t *name = json_string(tournament->entrants[match->seats[seat]].name);
        if (result->won && json_is_null(json_object_get(row, "winner"))) {
            json_object_set(row, "winner", name);
        }
        json_array_append_new(json_object_get(row, "minds"), name);
        json_array_append_new(json_object_get(row, "scores"), json_integer(result->score));
        json_array_append_new(json_object_get(row, "places"), json_integer(result->place));
        json_array_append_new(json_object_get(row, "causes"), count_causes(result));
        json_array_append_new(json_object_get(row, "last_deaths"),
                              result->last_death_tick ? json_integer(result->last_death_tick)
                                                      : json_null());
    }
    return row;
}

static void print_match(const Tournament *tournament, const ScheduledMatch *match) {
    printf("Match %d, %s, ended on tick %lld.\n", match->number,
           tournament_match_title(tournament, match).text, (long long)match->last_tick);
    json_t *rows = json_array();
    for (int seat = 0; seat < tournament->snakes; seat++) {
        const SeatResult *result = &match->results[seat];
        json_t *row = json_pack(
            "{ss si si si}", "mind", tournament->entrants[match->seats[seat]].name, "place",
            result->place, "score", result->score, "last_death", result->last_death_tick);
        for (int cause = 0; cause < DEATH_CAUSES; cause++) {
            json_object_set_new(row, DEATH_CAUSE_NAMES[cause], json_integer(result->deaths[cause]));
        }
        json_array_append_new(rows, row);
    }
    table_print(rows);
    json_decref(rows);
}

void league_table_print(const Tournament *tournament, bool json) {
    Path replays;
    text_copy_printable(replays.text, sizeof replays.text, tournament->replays.text);
    json_t *matches = json_array();
    if (json) {
        for (int i = 0; i < tournament->scheduled; i++) {
            json_array_append_new(matches, describe_match(tournament, &tournament->schedule[i]));
        }
    }
    json_t *result = json_pack(
        "{si ss so so so ss?}", "seed", tournament->seed, "mode", MODE_NAMES[tournament->room.mode],
        "standings", list_standings(tournament), "pairings", list_pairings(tournament), "matches",
        matches, "replays", replays.text[0] ? replays.text : NULL);
    if (json) {
        json_line_print(result);
        return;
    }
    if (tournament->only) {
        print_match(tournament, tournament->schedule);
    } else {
        if (json_array_size(json_object_get(result, "pairings")) > 0) {
            table_print(json_object_get(result, "pairings"));
            putchar('\n');
        }
        table_print(json_object_get(result, "standings"));
        printf("\nPercentages are of decided matches. Low and high bound a 95%% confidence "
               "interval.\n--json lists each match, and --only N plays one again.\n");
    }
    if (replays.text[0]) {
        printf("The replays are in %s\n", replays.text);
    }
    json_decref(result);
}
