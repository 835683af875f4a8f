#include "sound/effects.h"

#include "base/alloc.h"

// A run of bites ends after this many seconds without one.
static const double RUN_SECONDS = 2.5;
// The fold's rows are written for this length, and stretch with the match's speed.
static const float USUAL_FOLD_SECONDS = (float)FOLD_TICKS / TICKS_PER_SECOND;

// One note of an effect. Times are in seconds.
typedef struct {
    Sound sound;
    Instrument instrument;
    // This counts from the effect's base degree.
    int degree;
    float gain;
    float delay;
    float seconds;
    // A capture of fewer cells leaves this note out.
    int least_cells;
} EffectNote;

// The columns are in the order of EffectNote's fields.
static const EffectNote NOTES[] = {
    {SOUND_EAT, INSTRUMENT_MARIMBA, 0, 0.41f, 0, 0.06f},
    {SOUND_EAT, INSTRUMENT_KALIMBA, 7, 0.35f, 0.02f, 0.05f},
    {SOUND_EAT, INSTRUMENT_TAP, 0, 0.22f, 0, 0.01f},

    {SOUND_FRUIT, INSTRUMENT_TAP, 0, 0.25f, 0, 0.01f},
    {SOUND_FRUIT, INSTRUMENT_KALIMBA, 7, 0.45f, 0, 0.06f},
    {SOUND_FRUIT, INSTRUMENT_KALIMBA, 11, 0.38f, 0.07f, 0.06f},
    {SOUND_FRUIT, INSTRUMENT_CELESTA, 14, 0.38f, 0.14f, 0.25f},

    {SOUND_REFUSAL, INSTRUMENT_DRUM, -14, 0.3f, 0, 0.06f},
    {SOUND_REFUSAL, INSTRUMENT_MARIMBA, -7, 0.25f, 0, 0.04f},
    {SOUND_REWIND, INSTRUMENT_SWEEP_DOWN, 0, 0.16f, 0, 0.07f},
    {SOUND_REWIND, INSTRUMENT_TAP, 0, 0.2f, 0, 0.01f},

    {SOUND_BOOST, INSTRUMENT_SWEEP_UP, 0, 0.22f, 0, 0.09f},
    {SOUND_NEAR_MISS, INSTRUMENT_SWEEP_DOWN, 0, 0.4f, 0, 0.14f},
    {SOUND_NEAR_MISS, INSTRUMENT_FLUTE, 11, 0.15f, 0.03f, 0.05f},

    // The paper is crushed, and the harp falls to the keynote.
    {SOUND_DEATH, INSTRUMENT_CRUMPLE, 0, 0.77f, 0, 0.35f},
    {SOUND_DEATH, INSTRUMENT_DRUM, -14, 0.66f, 0, 0.2f},
    {SOUND_DEATH, INSTRUMENT_HARP, 4, 0.4f, 0.1f, 0.1f},
    {SOUND_DEATH, INSTRUMENT_HARP, 1, 0.37f, 0.23f, 0.1f},
    {SOUND_DEATH, INSTRUMENT_HARP, -3, 0.37f, 0.38f, 0.14f},
    {SOUND_DEATH, INSTRUMENT_HARP, -7, 0.46f, 0.57f, 0.5f},

    {SOUND_CUT, INSTRUMENT_TEAR, 0, 0.68f, 0, 0.3f},
    {SOUND_CUT, INSTRUMENT_TAP, 0, 0.4f, 0.31f, 0.01f},
    {SOUND_CUT, INSTRUMENT_HARP, -7, 0.37f, 0.31f, 0.12f},

    // The sheet creases and the zip runs. It shuts on two notes that every mode has.
    {SOUND_FOLD, INSTRUMENT_CREASE, 0, 0.87f, 0, 0.7f},
    {SOUND_FOLD, INSTRUMENT_ZIP, 0, 0.8f, 0.5f, 0.98f},
    {SOUND_FOLD, INSTRUMENT_DRUM, -14, 0.65f, 1.5f, 0.15f},
    {SOUND_FOLD, INSTRUMENT_CELESTA, 7, 0.38f, 1.5f, 0.3f},
    {SOUND_FOLD, INSTRUMENT_CELESTA, 11, 0.29f, 1.5f, 0.3f},

    {SOUND_PICK_UP, INSTRUMENT_CREASE, 0, 0.5f, 0, 0.06f},
    {SOUND_PICK_UP, INSTRUMENT_CELESTA, 4, 0.4f, 0.02f, 0.1f},
    {SOUND_PICK_UP, INSTRUMENT_CELESTA, 11, 0.43f, 0.13f, 0.3f},

    {SOUND_PORTAL, INSTRUMENT_SWEEP_UP, 0, 0.23f, 0, 0.18f},
    {SOUND_PORTAL, INSTRUMENT_FLUTE, 4, 0.38f, 0, 0.08f},
    {SOUND_PORTAL, INSTRUMENT_FLUTE, 11, 0.32f, 0.1f, 0.12f},

    // A brush of ink, and a chord that spreads further the more land it took.
    {SOUND_CAPTURE, INSTRUMENT_SWEEP_UP, 0, 0.1f, 0, 0.15f},
    {SOUND_CAPTURE, INSTRUMENT_HARP, 0, 0.32f, 0, 0.3f},
    {SOUND_CAPTURE, INSTRUMENT_HARP, 4, 0.32f, 0.05f, 0.3f},
    {SOUND_CAPTURE, INSTRUMENT_HARP, 7, 0.3f, 0.1f, 0.4f, 10},
    {SOUND_CAPTURE, INSTRUMENT_HARP, -7, 0.28f, 0, 0.5f, 30},
    {SOUND_CAPTURE, INSTRUMENT_CELESTA, 9, 0.26f, 0.15f, 0.45f, 30},
    {SOUND_CAPTURE, INSTRUMENT_CELESTA, 11, 0.24f, 0.21f, 0.5f, 80},
    {SOUND_CAPTURE, INSTRUMENT_SWEEP_UP, 0, 0.1f, 0.1f, 0.4f, 80},
    {SOUND_CAPTURE, INSTRUMENT_BASS, -14, 0.28f, 0, 0.6f, 200},
    {SOUND_CAPTURE, INSTRUMENT_CELESTA, 14, 0.24f, 0.28f, 0.6f, 200},

    {SOUND_EMPTY_LOOP, INSTRUMENT_MARIMBA, 0, 0.34f, 0, 0.05f},
    {SOUND_EMPTY_LOOP, INSTRUMENT_MARIMBA, -3, 0.32f, 0.15f, 0.12f},

    {SOUND_COUNT, INSTRUMENT_MARIMBA, 4, 0.42f, 0, 0.1f},
    {SOUND_COUNT, INSTRUMENT_WOODBLOCK, 11, 0.2f, 0, 0.05f},
    {SOUND_GO, INSTRUMENT_MARIMBA, 7, 0.4f, 0, 0.3f},
    {SOUND_GO, INSTRUMENT_CELESTA, 14, 0.22f, 0.01f, 0.4f},
    {SOUND_GO, INSTRUMENT_HARP, 0, 0.3f, 0.02f, 0.4f},

    // A round that someone else has won steps down to rest, and a win climbs two octaves.
    {SOUND_FANFARE, INSTRUMENT_KALIMBA, 11, 0.36f, 0, 0.2f},
    {SOUND_FANFARE, INSTRUMENT_KALIMBA, 9, 0.36f, 0.22f, 0.2f},
    {SOUND_FANFARE, INSTRUMENT_KALIMBA, 7, 0.4f, 0.46f, 0.9f},
    {SOUND_FANFARE, INSTRUMENT_HARP, 0, 0.26f, 0.48f, 0.9f},

    {SOUND_WIN, INSTRUMENT_HARP, 0, 0.32f, 0, 0.5f},
    {SOUND_WIN, INSTRUMENT_HARP, 2, 0.32f, 0.08f, 0.4f},
    {SOUND_WIN, INSTRUMENT_HARP, 4, 0.32f, 0.16f, 0.4f},
    {SOUND_WIN, INSTRUMENT_MARIMBA, 7, 0.32f, 0.24f, 0.2f},
    {SOUND_WIN, INSTRUMENT_MARIMBA, 11, 0.34f, 0.4f, 0.1f},
    {SOUND_WIN, INSTRUMENT_MARIMBA, 9, 0.3f, 0.64f, 0.06f},
    {SOUND_WIN, INSTRUMENT_MARIMBA, 11, 0.32f, 0.76f, 0.06f},
    {SOUND_WIN, INSTRUMENT_CELESTA, 14, 0.34f, 0.88f, 1.2f},
    {SOUND_WIN, INSTRUMENT_CELESTA, 9, 0.2f, 0.9f, 1.2f},
    {SOUND_WIN, INSTRUMENT_HARP, 4, 0.2f, 0.91f, 1.2f},
    {SOUND_WIN, INSTRUMENT_HARP, -7, 0.28f, 0.88f, 1.2f},
    {SOUND_WIN, INSTRUMENT_CREASE, 0, 0.2f, 0.88f, 0.6f},

    {SOUND_STEP, INSTRUMENT_TAP, 0, 0.22f, 0, 0.008f},
    {SOUND_STEP, INSTRUMENT_WOODBLOCK, 0, 0.14f, 0, 0.03f},
    {SOUND_PUSH, INSTRUMENT_DRUM, -7, 0.63f, 0, 0.1f},
    {SOUND_PUSH, INSTRUMENT_SWEEP_DOWN, 0, 0.21f, 0, 0.08f},
    {SOUND_CHIME, INSTRUMENT_CELESTA, 9, 0.4f, 0, 0.4f},
    {SOUND_CHIME, INSTRUMENT_CELESTA, 14, 0.38f, 0.12f, 0.6f},
    {SOUND_CLICK, INSTRUMENT_WOODBLOCK, 7, 0.48f, 0, 0.03f},
    {SOUND_CLICK, INSTRUMENT_TAP, 0, 0.22f, 0, 0.004f},
};

// A run climbs an octave and a half, and then goes round its top octave. Other snakes' bites stay
// on the keynote.
static int bite_degree(Effects *effects, Cue cue, double now) {
    enum { TOP = 11 };
    if (cue.loudness < 1) {
        return 0;
    }
    if (now - effects->last_bite > RUN_SECONDS) {
        effects->bites = 0;
    }
    effects->last_bite = now;
    int degree = effects->bites++;
    while (degree > TOP) {
        degree -= SCALE_STEPS;
    }
    return degree;
}

// Most effects are notes of the chord that is playing. Those that outlast a chord, or mark the
// start or the end of something, are built on the keynote.
static int base_degree(Effects *effects, Cue cue, Harmony harmony, double now) {
    switch (cue.sound) {
    case SOUND_EAT:
        return bite_degree(effects, cue, now);
    case SOUND_DEATH:
    case SOUND_FOLD:
    case SOUND_COUNT:
    case SOUND_GO:
    case SOUND_FANFARE:
    case SOUND_WIN:
        return 0;
    default:
        // The root that is nearest to the keynote keeps the effect in one register.
        return (harmony_root(harmony) + 3) % SCALE_STEPS - 3;
    }
}

void effects_play(Effects *effects, Cue cue, const Music *music, float volume, double now) {
    Harmony harmony = music_harmony(music);
    int base = base_degree(effects, cue, harmony, now);
    float stretch = 1;
    if (cue.sound == SOUND_FOLD && music->situation.fold_seconds > 0) {
        stretch = music->situation.fold_seconds / USUAL_FOLD_SECONDS;
    }
    for (const EffectNote *note = NOTES; note < NOTES + COUNT_OF(NOTES); note++) {
        if (note->sound == cue.sound && cue.cells >= note->least_cells) {
            synth_play(&effects->synth, (Note){.instrument = note->instrument,
                                               .pitch = harmony_pitch(harmony, base + note->degree),
                                               .gain = note->gain * cue.loudness * volume * volume,
                                               .delay = note->delay * stretch,
                                               .seconds = note->seconds * stretch,
                                               .pan = cue.pan});
        }
    }
}
