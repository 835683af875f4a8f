// What can be changed about any mode that has rounds.
#pragma once

#include <stdbool.h>

enum { MOST_TEAMS = 4 };

typedef struct {
    bool cutting;
    bool handed_fruit;
    // 0, or from 2 to MOST_TEAMS.
    int teams;
} MatchOptions;

// Indexed by the number of teams, with "" for 1. Ends with NULL.
extern const char *const TEAM_COUNT_NAMES[];

static inline bool match_options_any(MatchOptions options) {
    return options.cutting || options.handed_fruit || options.teams;
}
