// A briefing is all that a tester's program is told apart from its steps. It tells each thing once.
#pragma once

#include "base/bytes.h"
#include "rules/match.h"

// This starts as {seed}.
typedef struct {
    uint32_t seed;
    // Clear it when the map changes.
    bool knows_map;
    // This has a bit for each topology.
    unsigned known_links;
    // This is the round that it has heard start, and not end, or 0.
    int round;
} Briefing;

// Each appends lines. The first is for before a step, and the second for after each tick.
void briefing_add_map(Briefing *briefing, Bytes *out, const Match *match, Fold fold);
void briefing_add_events(Briefing *briefing, Bytes *out, const Match *match, int seat);
// This ends the round for it, if one is under way.
void briefing_add_result(Briefing *briefing, Bytes *out, const Match *match, int seat);

enum { DEATH_CAUSES = 5 };
extern const char *const DEATH_CAUSE_NAMES[DEATH_CAUSES];
// The step is a fatal one of the last tick.
int death_cause_of(const World *world, const Step *step);
// Places count from 1. Those who are level share one, and so does a team.
int match_place_of(const Match *match, int seat);
// This returns whether nobody but its allies has the first place too, and it had a rival.
bool match_is_won_by(const Match *match, int seat);
