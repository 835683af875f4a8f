// The sounds of what happens in the game, played in the music's key and mode.
#pragma once

#include "scene/cue.h"
#include "sound/music.h"

// This starts as {0}.
typedef struct {
    Synth synth;
    // The player has made this many bites in a run, and the last of them at this time.
    int bites;
    double last_bite;
} Effects;

// The volume runs from 0 to 1. `now` is in seconds, on any clock.
void effects_play(Effects *effects, Cue cue, const Music *music, float volume, double now);
