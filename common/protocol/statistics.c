#include "protocol/statistics.h"

#include <stddef.h>
#include <strings.h>

static bool is_territory(RoundKind round) {
    return round.mode == MODE_TERRITORY;
}

static bool is_trails(RoundKind round) {
    return round.mode == MODE_TRAILS;
}

// A mode that always has cutting has a leaderboard of its own.
static bool adds_cutting(RoundKind round) {
    return round.options.cutting && !MODE_RULES[round.mode]->options.cutting;
}

static bool has_handed_fruit(RoundKind round) {
    return round.options.handed_fruit;
}

static bool has_teams(RoundKind round) {
    return round.options.teams > 0;
}

#define STATISTIC_ROW(id, ...) [STATISTIC_##id] = {__VA_ARGS__},
const Statistic STATISTICS[STATISTIC_COUNT] = {EACH_STATISTIC(STATISTIC_ROW)};

// The operator is on no map.
static bool is_open_to_operator(const Statistic *statistic) {
    return statistic->board.title && statistic->source != SOURCE_MAP_BEST;
}

// Leaderboards of one source are listed together, which puts the score first.
LeaderboardNames leaderboard_names(void) {
    LeaderboardNames list = {0};
    int count = 0;
    for (StatisticSource source = 0; source < SOURCE_COUNT; source++) {
        for (int i = 0; i < STATISTIC_COUNT; i++) {
            if (STATISTICS[i].source == source && is_open_to_operator(&STATISTICS[i])) {
                list.names[count++] = STATISTICS[i].name;
            }
        }
    }
    return list;
}

const Statistic *leaderboard_find(const char *name) {
    if (!name[0]) {
        return &STATISTICS[STATISTIC_SCORE];
    }
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        if (is_open_to_operator(&STATISTICS[i]) && strcasecmp(STATISTICS[i].name, name) == 0) {
            return &STATISTICS[i];
        }
    }
    return NULL;
}
