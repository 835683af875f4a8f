// Every group of entrants, on every map, many times.
#pragma once

#include "tournament/offline_match.h"

enum { MOST_ENTRANTS = 16, MOST_TOURNAMENT_MAPS = 64, MOST_MATCHES = 1000000 };

typedef struct {
    // Its file's name, without the extension.
    char id[NAME_CAPACITY];
    Space *space;
} TournamentMap;

typedef struct {
    // From 1, in the whole tournament; and from 0, among those of this group on this map.
    int number;
    int repeat;
    int map;
    // A bit for each entrant.
    unsigned group;
    // Entrants, by seat.
    uint8_t seats[MOST_MATCH_SNAKES];
    // Owned. One for each seat, once it has been played.
    SeatResult *results;
    Tick last_tick;
} ScheduledMatch;

// Owns its maps and its schedule.
typedef struct {
    Entrant entrants[MOST_ENTRANTS];
    int entrant_count;
    TournamentMap maps[MOST_TOURNAMENT_MAPS];
    int map_count;
    Mode mode;
    MatchOptions options;
    int round_seconds;
    int move_ms;
    int seed;
    // In each match.
    int snakes;
    // For each group on each map.
    int matches;
    // The number of the one match to play, or 0 for all.
    int only;
    int jobs;
    // Empty for none.
    Path replays;
    ScheduledMatch *schedule;
    int scheduled;
    int schedule_capacity;
} Tournament;

// Names or files, with commas between.
bool tournament_load_maps(Tournament *tournament, const char *list, Error *error);
// Logs its progress. Fails if it is interrupted.
bool tournament_play(Tournament *tournament, Error *error);
Path tournament_match_title(const Tournament *tournament, const ScheduledMatch *match);
// For telling matches apart. It does not depend on who is entered, or on which maps are played.
uint32_t tournament_match_seed(const Tournament *tournament, const ScheduledMatch *match);
void tournament_free(Tournament *tournament);
