// The rival that the picture warns of: the one with any part nearest to the followed head.
#pragma once

#include "scene/surroundings.h"

// Two snakes that head for each other from this far apart meet in little over a second.
enum { THREAT_STEPS = 20 };

// A pose's `warning` eases towards 0 without reaching it, and its head has no ring below this.
static const float LEAST_WARNING = 0.05f;

// Starts with SNAKE_NONE as its seat.
typedef struct {
    int seat;
    // This is the rival's nearest cell, and a point that glides after it.
    Cell cell;
    vec2s point;
    // This glides in the same way, along the rival's numbered segments.
    double along;
    // The warning has been on this rival for so long.
    float seconds;
} Threat;

typedef struct {
    const World *world;
    // With SNAKE_NONE there is nobody to warn. Otherwise the surroundings are that snake's.
    int warned;
    const Surroundings *surroundings;
    bool reduced_motion;
    float seconds;
} ThreatMoment;

// Also eases the `warning` of each seat's pose.
void threat_update(Threat *threat, SnakePose *poses, const ThreatMoment *moment);
