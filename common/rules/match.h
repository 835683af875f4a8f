// A match is what everyone sees: the world, the players and the round. Frames are all that changes
// it. The referee, on the server, decides what goes into them.
#pragma once

#include "rules/land.h"
#include "rules/mode.h"
#include "rules/speed.h"

enum { KILL_POINTS = 10, MOST_FOOD_POINTS = 5, LENGTH_PER_FOOD_POINT = 10, MOST_TALLY = 1 << 30 };

enum { BITES_PER_FRUIT = 5, POINTS_PER_CUT_CELL = 3, CELLS_PER_LAND_POINT = 20 };
// A fold takes time in the number of snakes that have land.
enum { MOST_SEATS_WITH_LAND = 256 };

enum { COUNTDOWN_TICKS = 4 * TICKS_PER_SECOND };

// This shares its index with its snake. A quest's snakes are there with or without their players.
typedef struct {
    bool present;
    Profile profile;
    Tally tally;
} Player;

struct Match {
    Mode mode;
    // It stays the same for as long as the arena is open. A quest is always at the normal speed.
    Speed speed;
    MatchOptions options;
    // This is for a referee whose one snake plays a mode of one life by itself.
    bool is_solo;
    // These are indexed by team, from 1. What a player scored stays when they leave.
    int team_scores[MOST_TEAMS + 1];
    World world;
    // This is empty in the other modes.
    Quest quest;
    Player *players;
    // Rounds count from 1. While `playing` is false, its standings are final.
    int round;
    bool playing;
    // This is the tick on which the round, or the break, is due to end.
    Tick phase_ends;
};

// A quest map makes a quest, with QUEST_MOST_SNAKES seats. Any other starts in the arena mode.
void match_init(Match *match, const Space *space, int seats);
// This is for an arena that nobody has joined yet.
void match_set_mode(Match *match, Mode mode, MatchOptions options);
void match_free(Match *match);

// This returns false, and changes nothing, when the event cannot happen in this state.
bool match_apply_event(Match *match, const Event *event);
// This plays the tick, scores it, and turns the dead into food.
void match_play_tick(Match *match);
// This applies the events, and then plays the tick. After false the match differs from the
// server's.
bool match_apply_frame(Match *match, const Frame *frame);

uint32_t match_hash(const Match *match);

// This holds the snakes still for a countdown. In trails it clears the board first.
void match_start_heat(Match *match);

typedef struct {
    int present;
    int people_present;
    int people_alive;
    // This counts the teams with a living snake, or without teams, the living snakes.
    int sides_alive;
} Headcount;

Headcount match_headcount(const Match *match);
// This returns the score of the seat's team, or else its own.
int match_side_score(const Match *match, int seat);

void match_add_score(Match *match, int seat, int points);

// This returns whether it scores for whoever made the fold.
bool match_rewards_cut(const Match *match, const Cut *cut);
// Only land that a snake claims by its own fold scores at once.
int match_capture_points(const Match *match, const Capture *capture);
// This returns what one bite earns a snake that is this long after it.
int match_food_points(int length);

// In a quest, these return the seat's own snake, and whether it may move this one.
int match_snake_of_seat(const Match *match, int seat);
bool match_lets_steer(const Match *match, int seat, int snake);

// The result is negative if the first tally is the better.
int match_compare_tallies(Mode mode, const Tally *first, const Tally *second);
// This returns what the seat's team is ranked by: its score, and the longest that any of it lasted.
// Without teams, it returns the seat's own tally.
Tally match_side_tally(const Match *match, int seat);
// This fills `ids`, which has room for every seat, best player first. It returns how many there
// are.
int match_standings(const Match *match, int *ids);

static inline const ModeRules *match_rules(const Match *match) {
    return MODE_RULES[match->mode];
}

static inline int match_ticks_per_second(const Match *match) {
    return speed_ticks_per_second(match->speed);
}

// With one life, it takes more players than this to start, and it ends with this many sides left.
static inline int match_last_sides(const Match *match) {
    return match->is_solo ? 0 : 1;
}
