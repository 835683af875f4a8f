// A vote among an arena's people. Keys are free to make, so each address counts once.
#pragma once

#include "maps/loaded_map.h"
#include "net/host.h"
#include "rules/frame.h"
#include "system/clock.h"

typedef enum { VOTE_OPEN, VOTE_YES, VOTE_NO } VoteChoice;

typedef struct {
    // As host_subscriber gives it. First, as they are sorted by it.
    Host address;
    Key key;
    VoteChoice choice;
    // Someone who has left does not count, unless they come back.
    bool is_away;
} Voter;

// All {0} while there is none. Owns the voters, who are those that were there when it began.
typedef struct {
    Voter *voters;
    int count;
    int capacity;
    Nanos ends;
    // The map to play next, which it holds. With none, it is to remove this player.
    LoadedMap *map;
    Key target;
    Host target_address;
    char target_name[NAME_CAPACITY];
} Vote;

typedef struct {
    int yes;
    int needed;
    VoteChoice outcome;
} VoteCount;

void vote_add_voter(Vote *vote, const Key *key, Host address);
// Call it once all the voters are in.
void vote_begin(Vote *vote, Nanos ends);
// Returns false for someone who has no vote.
bool vote_cast(Vote *vote, const Key *key, VoteChoice choice);
// It does nothing for someone who has no vote.
void vote_set_presence(Vote *vote, const Key *key, bool is_here);
VoteCount vote_count(const Vote *vote);
void vote_clear(Vote *vote);
