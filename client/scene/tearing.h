// The warning of a fold that cuts: one that is under way, or the one that the followed snake holds.
#pragma once

#include "rules/cutting.h"
#include "rules/forecast.h"

typedef struct Scene Scene;

typedef struct {
    // 0 for no warning. It is under 1 for a fold that is only held.
    float strength;
    // The same, pulsing.
    float glow;
    Topology from;
    Topology to;
    // For a held fold: whether it can be fired, and what that would bring as of `weighed_on`.
    bool can_fire;
    FoldValue value;
    Tick weighed_on;
} Tearing;

// Also marks the poses. `predicted` is the followed snake's forecast, or NULL.
void tearing_update(Tearing *tearing, Scene *scene, const Forecast *predicted);
bool tearing_opens_side(const Tearing *tearing, const Map *map, Side side);
