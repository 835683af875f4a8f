// What the music needs to know of the game.
#pragma once

#include "scene/scene.h"

typedef enum {
    MOOD_SILENT,
    MOOD_MENU,
    MOOD_LOBBY,
    MOOD_QUEST,
    MOOD_ROUND,
    // A round is paused, or a menu covers it.
    MOOD_PAUSE,
    MOOD_RESULTS,
    MOOD_COUNT
} Mood;

typedef struct {
    Mood mood;
    // The world is this surface, or will be when the fold that is under way closes.
    Topology surface;
    float seconds_until_folded;
    // A whole fold takes this long at the match's speed.
    float fold_seconds;
    bool mirrored;
    // This goes from 0 to 1 as a round nears its end. It is 0 in every other mood.
    float urgency;
} Situation;

// `is_starting` says that a break leads up to a match, and so has no results.
Situation situation_of(const Scene *scene, const SceneMoment *moment, bool is_starting);
