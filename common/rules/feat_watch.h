// Noticing the achievements that one player earns in the arena and survival modes.
#pragma once

#include "rules/feats.h"
#include "rules/world.h"

// A bit for each Feat.
typedef uint32_t FeatSet;

// Starts as {0}.
typedef struct {
    Side heading;
    int seams_since_turn;
    int portals_this_life;
    // A bit for each Topology.
    int surfaces_seen;
} FeatWatch;

// Call after each tick in which the player's snake stepped.
FeatSet feat_watch_step(FeatWatch *watch, const World *world, const Step *step);
// What the step's killer earns by it.
FeatSet feats_of_killer(const World *world, const Step *step);
