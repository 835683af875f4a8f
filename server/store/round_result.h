// How a round ended, and who won it.
#pragma once

#include "net/keys.h"
#include "protocol/messages.h"
#include "protocol/statistics.h"

typedef struct {
    Player player;
    // Bots have no record. Nor has anyone the second time that their key is in one round.
    bool has_record;
    Key key;
    Mode mode;
    bool quit;
    // The store sets these two when it rates the round.
    int rating;
    int rating_before;
    // Teams count from 1. Without teams this is 0, and the team's tally is all zeros.
    int team;
    Tally team_tally;
    // This is a bot whose key counts on the ladder of bots.
    bool on_ladder;
    // The server counted these during the round, beyond what the tally has.
    StatisticCounts counts;
    // Those who played from one address have the same, which does not give the address away. It is
    // 0 for an address that the server sets no limits for.
    int address_tag;
} Finisher;

typedef struct {
    Mode mode;
    MatchOptions options;
    char map[MAP_NAME_CAPACITY];
    // The id tells maps of one title apart.
    char map_id[QUEST_ID_CAPACITY];
    // The token is random, so that a round which is tried again cannot be stored twice.
    int64_t token;
    int64_t ended_unix;
    double seconds;
    // This is false when the server was stopped, or everyone left, during the round.
    bool complete;
    // It moves ratings, if people at two or more addresses have records.
    bool ranked;
    // It adds to its players' totals, and to no leaderboard.
    bool is_private;
    // The result owns these. The best comes first.
    Finisher *finishers;
    int count;
} RoundResult;

// For qsort: the result is negative if the first did better.
int finishers_compare(const void *first, const void *second);
bool finishers_share_address(const Finisher *a, const Finisher *b);
// Places count from 0, and those who are level share one.
int round_place_of(const RoundResult *round, int index);
// Nobody wins a round whose first two players, or teams, are level.
bool round_is_drawn(const RoundResult *round);
bool round_is_won_by(const RoundResult *round, int index);
bool round_is_rated(const RoundResult *round);
// Returns all that the round adds to the columns and counters of one finisher.
StatisticCounts round_counts_of(const RoundResult *round, int index);
