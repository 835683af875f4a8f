// The table of modes. docs/architecture.md says how to add one.
#pragma once

#include "rules/frame.h"
#include "rules/options.h"

// A row's place is its number in the protocol and in replays, so new rows go last. The rules of
// ROW(X, "x") are X_RULES, in mode_x.c.
#define EACH_MODE(ROW)                                                                             \
    ROW(ARENA, "arena")                                                                            \
    ROW(SURVIVAL, "survival")                                                                      \
    ROW(QUEST, "quest")                                                                            \
    ROW(TERRITORY, "territory")                                                                    \
    ROW(TRAILS, "trails")

#define MODE_CONSTANT(id, name) MODE_##id,
typedef enum { EACH_MODE(MODE_CONSTANT) MODE_COUNT } Mode;

typedef struct Match Match;
typedef struct Referee Referee;

// A released mode never changes how it plays, since games and stored replays work each tick out for
// themselves. Different rules are a different mode.
typedef struct {
    const char *title;
    // One line that tells a player how to win.
    const char *summary;
    // Unless the operator says otherwise.
    const char *maps;
    int round_seconds;
    MatchOptions options;
    // It is played a move at a time, with undo, by the rules in quest.h. Nothing moves by the
    // clock, and a player steers by the directions on their screen.
    bool goes_by_moves;
    // It has timed rounds with scores and results, so bots, lobbies, votes and replays apply.
    bool has_rounds;
    // The camera holds the whole board in view, instead of following the player's head.
    bool shows_whole_board;
    // Nobody spawns once the snakes have started, and whoever leaves has died.
    bool one_life;
    // Public rounds move ratings.
    bool ranked;
    // Each player's best score on each map is stored.
    bool keeps_best;
    bool has_land;
    // Such a mode has no food, and its rounds are made of heats.
    bool keeps_tails;

    // These run in every copy of the match. All but `score` may be NULL.
    void (*start)(Match *match);
    void (*score)(Match *match, const Step *step);
    void (*score_tick)(Match *match);
    int (*points_to_win)(const Match *match);
    // What counts in the standings before the score does. More is better.
    int (*rank)(const Tally *tally);

    // These two run in the referee alone. `tick` adds the mode's events, between steps.
    void (*tick)(Referee *referee);
    // Whether a round starts or ends now. `due` says that the phase's time is up.
    bool (*changes_phase)(const Match *match, bool due);
} ModeRules;

#define MODE_DECLARATION(id, name) extern const ModeRules id##_RULES;
EACH_MODE(MODE_DECLARATION)

// All are indexed by Mode, and the names end with NULL. The last has "" for quests, which have no
// rounds.
extern const ModeRules *const MODE_RULES[];
extern const char *const MODE_NAMES[];
extern const char *const ROUND_MODE_NAMES[];

// The arena mode's rules, for others to build on.
void mode_arena_score(Match *match, const Step *step);
void mode_arena_tick(Referee *referee);
bool mode_arena_changes_phase(const Match *match, bool due);
