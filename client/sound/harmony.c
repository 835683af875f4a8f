#include "sound/harmony.h"

enum { PITCH_OF_F = 65, MAJOR_THIRD = 4, FIFTH = 7, MINOR_SEVENTH = 10, NINTH = 2 };

// The surfaces with two sides have a major third, and those with one side a minor third. In order,
// these are the major scale, Lydian, Mixolydian, Dorian and the natural minor scale.
static const int MODES[TOPOLOGY_COUNT][SCALE_STEPS] = {
    [TOPOLOGY_PLANE] = {0, 2, 4, 5, 7, 9, 11},      [TOPOLOGY_SPHERE] = {0, 2, 4, 6, 7, 9, 11},
    [TOPOLOGY_TORUS] = {0, 2, 4, 5, 7, 9, 10},      [TOPOLOGY_KLEIN] = {0, 2, 3, 5, 7, 9, 10},
    [TOPOLOGY_PROJECTIVE] = {0, 2, 3, 5, 7, 8, 10},
};

static int wrapped(int value, int period) {
    return (value % period + period) % period;
}

int harmony_pitch(Harmony harmony, int degree) {
    int step = wrapped(degree, SCALE_STEPS);
    int octaves = (degree - step) / SCALE_STEPS;
    return PITCH_OF_F + harmony.key + OCTAVE * octaves + MODES[harmony.surface][step];
}

static int semitones_up(Harmony harmony, int degree, int steps) {
    return harmony_pitch(harmony, degree + steps) - harmony_pitch(harmony, degree);
}

int harmony_root(Harmony harmony) {
    if (semitones_up(harmony, harmony.chord, 4) != FIFTH) {
        return wrapped(harmony.chord - 2, SCALE_STEPS);
    }
    return harmony.chord;
}

// `added` is a further note of the chord, in semitones above its root, or 0 for none.
static int count_up(Harmony harmony, int added, int lowest, int index) {
    int root = harmony_root(harmony);
    int third = semitones_up(harmony, root, 2);
    for (int pitch = lowest;; pitch++) {
        int interval = wrapped(pitch - harmony_pitch(harmony, root), OCTAVE);
        if (interval == 0 || interval == third || interval == FIFTH || interval == added) {
            if (index == 0) {
                return pitch;
            }
            index--;
        }
    }
}

int harmony_triad_pitch(Harmony harmony, int lowest, int index) {
    return count_up(harmony, 0, lowest, index);
}

int harmony_full_chord_pitch(Harmony harmony, int lowest, int index) {
    bool is_major = semitones_up(harmony, harmony_root(harmony), 2) == MAJOR_THIRD;
    return count_up(harmony, is_major ? NINTH : MINOR_SEVENTH, lowest, index);
}

int harmony_invert_degree(int degree) {
    return 11 - degree;
}

int harmony_invert_chord(int chord) {
    return wrapped(-chord, SCALE_STEPS);
}
