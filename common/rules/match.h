// A match as everyone sees it: the world, the players and the round. Frames are all that
// changes it. The referee, on the server, decides what goes into them.
#pragma once

#include "rules/mode.h"
#include "rules/speed.h"

enum { KILL_POINTS = 10, MOST_FOOD_POINTS = 5, LENGTH_PER_FOOD_POINT = 10, MOST_TALLY = 1 << 30 };

enum { COUNTDOWN_TICKS = 4 * TICKS_PER_SECOND };

// Shares its index with its snake. A quest's snakes are there with or without their players.
typedef struct {
    bool present;
    Profile profile;
    Tally tally;
} Player;

struct Match {
    Mode mode;
    // It stays the same for as long as the arena is open. A quest is always at the normal speed.
    Speed speed;
    World world;
    // Empty in the other modes.
    Quest quest;
    Player *players;
    // Counted from 1. While `playing` is false, its standings are final.
    int round;
    bool playing;
    // The tick on which the round, or the break, is due to end.
    Tick phase_ends;
};

// A quest map makes a quest, with QUEST_MOST_SNAKES seats. Any other starts in the arena mode.
void match_init(Match *match, const Space *space, int seats);
void match_free(Match *match);

// Returns false, and changes nothing, when the event cannot happen in this state.
bool match_apply_event(Match *match, const Event *event);
// Plays the tick, scores it, and turns the dead into food.
void match_play_tick(Match *match);
// The events, then the tick. After false the match differs from the server's.
bool match_apply_frame(Match *match, const Frame *frame);

uint32_t match_hash(const Match *match);
// The oldest version of the protocol, and of replays, that can hold it.
int match_version(const Match *match);

void match_add_score(Match *match, int seat, int points);

// What one bite earns a snake that is this long after it.
int match_food_points(int length);

// In a quest: the seat's own snake, and whether it may move this one.
int match_snake_of_seat(const Match *match, int seat);
bool match_lets_steer(const Match *match, int seat, int snake);

// Negative if the first tally is the better.
int match_compare_tallies(Mode mode, const Tally *first, const Tally *second);
// Fills `ids`, which has room for every seat, best player first. Returns how many there are.
int match_standings(const Match *match, int *ids);

static inline const ModeRules *match_rules(const Match *match) {
    return MODE_RULES[match->mode];
}

static inline int match_ticks_per_second(const Match *match) {
    return speed_ticks_per_second(match->speed);
}

static inline bool match_is_quest(const Match *match) {
    return match->mode == MODE_QUEST;
}
