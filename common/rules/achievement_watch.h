// Noticing the achievements that one player earns in the arena and survival modes.
#pragma once

#include "rules/achievements.h"
#include "rules/world.h"

// A bit for each Achievement.
typedef uint32_t AchievementSet;

// Starts as {0}.
typedef struct {
    Side heading;
    int seams_since_turn;
    int portals_this_life;
    // A bit for each Topology.
    int surfaces_seen;
} AchievementWatch;

// Call after each tick in which the player's snake stepped.
AchievementSet achievement_watch_step(AchievementWatch *watch, const World *world,
                                      const Step *step);
// What the step's killer earns by it.
AchievementSet achievements_of_killer(const World *world, const Step *step);
