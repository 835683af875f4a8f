// What each instrument sounds like. Times are in seconds.
#pragma once

#include <stdbool.h>

typedef enum {
    INSTRUMENT_HARP,
    INSTRUMENT_MARIMBA,
    INSTRUMENT_CELESTA,
    INSTRUMENT_KALIMBA,
    INSTRUMENT_FLUTE,
    INSTRUMENT_PAD,
    INSTRUMENT_BASS,
    INSTRUMENT_DRUM,
    INSTRUMENT_WOODBLOCK,
    // The rest are paper. They are made of noise, and have no pitch.
    INSTRUMENT_BRUSH,
    INSTRUMENT_TAP,
    INSTRUMENT_SWEEP_UP,
    INSTRUMENT_SWEEP_DOWN,
    INSTRUMENT_CREASE,
    INSTRUMENT_ZIP,
    INSTRUMENT_TEAR,
    INSTRUMENT_CRUMPLE,
    INSTRUMENT_COUNT
} Instrument;

enum { MOST_PARTIALS = 6 };

// A sine wave at a multiple of the note's frequency. It falls to 1/e of its level in `decay`.
typedef struct {
    float ratio;
    float level;
    float decay;
} Partial;

// Noise through a band-pass filter. Each pair goes from its first value to its second over the
// note.
typedef struct {
    float hertz[2];
    // The band's width is this share of its frequency.
    float width;
    // The noise comes in this many grains a second, or smoothly if that is 0.
    float grains[2];
    // At 0 the grains are evenly spaced and equally strong, and at 1 they are random.
    float disorder;
} Noise;

typedef struct {
    // A note takes the attack to reach its level. After its end it takes the release to die away.
    float attack;
    float release;
    Partial partials[MOST_PARTIALS];
    Noise noise;
} Timbre;

extern const Timbre TIMBRES[INSTRUMENT_COUNT];

static inline bool instrument_has_pitch(Instrument instrument) {
    return instrument < INSTRUMENT_BRUSH;
}
