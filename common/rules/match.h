// An arena match as everyone sees it: the world, the players and the round. Frames are all that
// changes it. The referee, on the server, decides what goes into them.
#pragma once

#include "rules/frame.h"

enum { KILL_POINTS = 10, MOST_FOOD_POINTS = 5, LENGTH_PER_FOOD_POINT = 10, MOST_TALLY = 1 << 30 };

// Shares its index with its snake.
typedef struct {
    bool present;
    Profile profile;
    Tally tally;
} Player;

typedef struct {
    World world;
    Player *players;
    // Counted from 1. While `playing` is false, its standings are final.
    int round;
    bool playing;
    // The tick on which the round, or the break, is due to end.
    Tick phase_ends;
} Match;

void match_init(Match *match, const Space *space, int seats);
void match_free(Match *match);

// Returns false, and changes nothing, when the event cannot happen in this state.
bool match_apply_event(Match *match, const Event *event);
// Plays the tick, scores it, and turns the dead into food.
void match_play_tick(Match *match);
// The events, then the tick. After false the match differs from the server's.
bool match_apply_frame(Match *match, const Frame *frame);

uint32_t match_hash(const Match *match);

// What one bite earns a snake that is this long after it.
int match_food_points(int length);

// Fills `ids`, which has room for every seat, best player first. Returns how many there are.
int match_standings(const Match *match, int *ids);
