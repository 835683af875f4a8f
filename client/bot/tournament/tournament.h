// Every pair of entrants, on every map, many times.
#pragma once

#include "system/files.h"
#include "tournament/duel.h"

enum { MOST_ENTRANTS = 16, MOST_TOURNAMENT_MAPS = 64 };

typedef struct {
    // Its file's name, without the extension.
    char id[NAME_CAPACITY];
    Space *space;
} TournamentMap;

typedef struct {
    int map;
    // Entrants, by seat.
    int seats[2];
    // Among the matches of this pair on this map.
    int number;
    DuelResult result;
} Pairing;

// Owns its maps and pairings.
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
    // For each pair on each map.
    int matches;
    int jobs;
    // Empty for none.
    Path replays;
    // Those of one pair on one map are together.
    Pairing *pairings;
    int pairing_count;
} Tournament;

// Names or files, with commas between.
bool tournament_load_maps(Tournament *tournament, const char *list, Error *error);
// Logs its progress. Fails if it is interrupted.
bool tournament_play(Tournament *tournament, Error *error);
Path tournament_pairing_title(const Tournament *tournament, const Pairing *pairing);
void tournament_free(Tournament *tournament);
