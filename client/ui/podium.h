// The best three, each on a step.
#pragma once

#include "ui/canvas.h"

enum { PODIUM_STEPS = 3, PODIUM_HEIGHT = 124 };

typedef struct {
    // Places count from 1, and may be shared.
    int place;
    const char *name;
    vec4s colour;
    int pattern;
} PodiumStep;

typedef struct {
    // The best comes first.
    PodiumStep steps[PODIUM_STEPS];
    int count;
    // Whoever is in first place has jumped this share of the way up, from 0 to 1.
    float jump;
} Podium;

void podium_draw(Canvas *canvas, Box space, const Podium *podium);
