// A tournament plays every group of entrants, on every map, many times.
#pragma once

#include "config/room_settings.h"

#include "system/files.h"
#include "tournament/offline_match.h"

enum { MOST_ENTRANTS = 16, MOST_TOURNAMENT_MAPS = 64, MOST_MATCHES = 1000000 };

typedef struct {
    // This is its file's name, without the extension.
    char id[NAME_CAPACITY];
    Space *space;
} TournamentMap;

typedef struct {
    // The number counts from 1, in the whole tournament. The repeat counts from 0, among the
    // matches of this group on this map.
    int number;
    int repeat;
    int map;
    // This has a bit for each entrant.
    unsigned group;
    // This has the entrant in each seat.
    uint8_t seats[MOST_MATCH_SNAKES];
    // The match owns these. There is one for each seat, once it has been played.
    SeatResult *results;
    Tick last_tick;
} ScheduledMatch;

// This owns its maps and its schedule.
typedef struct {
    Entrant entrants[MOST_ENTRANTS];
    int entrant_count;
    TournamentMap maps[MOST_TOURNAMENT_MAPS];
    int map_count;
    RoomSettings room;
    int move_ms;
    int seed;
    // Each match has this many.
    int snakes;
    // Each group plays this many on each map.
    int matches;
    // This is the number of the one match to play, or 0 for all.
    int only;
    int jobs;
    // This is empty if no replays are saved.
    Path replays;
    ScheduledMatch *schedule;
    int scheduled;
    int schedule_capacity;
} Tournament;

// The list has names or files, with commas between them.
bool tournament_load_maps(Tournament *tournament, const char *list, Error *error);
// This logs its progress. It fails if it is interrupted.
bool tournament_play(Tournament *tournament, Error *error);
Text tournament_match_title(const Tournament *tournament, const ScheduledMatch *match);
// The seed tells matches apart. It does not depend on who is entered, or on which maps are played.
uint32_t tournament_match_seed(const Tournament *tournament, const ScheduledMatch *match);
void tournament_free(Tournament *tournament);
