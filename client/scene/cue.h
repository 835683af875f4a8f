// The things in a match or a menu that make a sound.
#pragma once

#include "rules/match.h"

typedef enum {
    SOUND_EAT,
    SOUND_BOOST,
    SOUND_DEATH,
    SOUND_NEAR_MISS,
    SOUND_PORTAL,
    SOUND_FOLD,
    SOUND_COUNT,
    SOUND_GO,
    // A round ends with a win if the followed snake won it, and otherwise with the fanfare.
    SOUND_FANFARE,
    SOUND_WIN,
    SOUND_STEP,
    SOUND_PUSH,
    SOUND_CHIME,
    SOUND_CAPTURE,
    SOUND_EMPTY_LOOP,
    SOUND_PICK_UP,
    SOUND_CUT,
    SOUND_FRUIT,
    SOUND_REFUSAL,
    SOUND_REWIND,
    SOUND_CLICK
} Sound;
enum { SOUND_KINDS = SOUND_CLICK + 1 };

// Something to be heard.
typedef struct {
    Sound sound;
    // Loudness runs from 0 to 1, and pan from -1 at the left to 1. Only the followed snake's own
    // sounds have a loudness of 1.
    float loudness;
    float pan;
    // A capture took this many cells.
    int cells;
} Cue;

// This is for a round or a quest that has just ended. `followed` may be SNAKE_NONE.
Sound sound_of_ending(const Match *match, int followed);
