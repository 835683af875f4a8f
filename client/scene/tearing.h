// The warning of a fold that cuts: one that is under way, or the one that the followed snake holds.
#pragma once

#include "rules/cutting.h"
#include "scene/snake_pose.h"

typedef struct {
    // The strength is 0 for no warning, and under 1 for a fold that is only held.
    float strength;
    // The glow is the strength, pulsing.
    float glow;
    Topology from;
    Topology to;
    // These tell whether a held fold can be fired, and what that would bring as of `value_step`.
    bool can_fire;
    FoldValue value;
    Tick value_step;
} Tearing;

typedef struct {
    const World *world;
    // The followed seat may be SNAKE_NONE, and its forecast may be NULL.
    int followed;
    const Forecast *predicted;
    bool pulses;
    double clock;
} TearingMoment;

// Also marks each pose with the fold that it holds, and with where it would be cut.
void tearing_update(Tearing *tearing, SnakePose *poses, const TearingMoment *moment);
bool tearing_opens_side(const Tearing *tearing, const Map *map, Side side);
