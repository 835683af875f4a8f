// This notices the achievements that one player earns in the modes with rounds.
#pragma once

#include "rules/achievements.h"
#include "rules/match.h"

// This has a bit for each Achievement.
typedef uint32_t AchievementSet;

// This starts as {0}.
typedef struct {
    Side heading;
    int seams_since_turn;
    int portals_this_life;
    int eaten_this_life[ITEM_KINDS];
    // This has a bit for each Topology.
    int surfaces_seen;
} AchievementWatch;

// Call this after each tick in which the player's snake stepped.
AchievementSet achievement_watch_step(AchievementWatch *watch, const World *world,
                                      const Step *step);
// This returns what the step's killer earns by it.
AchievementSet achievements_of_killer(const World *world, const Step *step);
AchievementSet achievements_of_capture(const World *world, const Capture *capture);
// This returns what the maker of the latest fold earns by the last tick's cuts.
AchievementSet achievements_of_cuts(const Match *match);
// This is for a round that has been played to its end.
AchievementSet achievements_of_round(const Match *match, int seat);
