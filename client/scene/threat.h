// The rival that the picture warns of: the one with any part nearest to the followed head.
#pragma once

#include "scene/surroundings.h"

// Two snakes that head for each other from this far apart meet in little over a second.
enum { THREAT_STEPS = 20 };
// A rival keeps its warning this far out, so that one at the limit does not blink.
enum { THREAT_KEPT_STEPS = THREAT_STEPS + 2 };

// Starts with SNAKE_NONE as its seat.
typedef struct {
    int seat;
    // This is the rival's nearest cell, and a point that glides after it.
    Cell cell;
    vec2s point;
    // The warning has been on this rival for so long.
    float seconds;
    // A rival that is still some way off needs only a small sign.
    bool is_urgent;
    // The warning came to it from one that was much further.
    bool was_much_nearer;
    // This is 1 while a rival is within reach of the head, and then falls to 0.
    float closeness;
} Threat;

typedef struct {
    const World *world;
    // With SNAKE_NONE there is nobody to warn. Otherwise the surroundings are that snake's.
    int warned;
    const Surroundings *surroundings;
    bool reduced_motion;
    float seconds;
} ThreatMoment;

void threat_update(Threat *threat, const ThreatMoment *moment);
// Returns from 0 to 1 how strongly names and advice may show. A close fight has only its warning.
float threat_room_for_labels(const Threat *threat);
