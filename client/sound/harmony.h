// The key, the mode and the chord that the music and the effects share.
//
// A pitch counts semitones, with middle C at 60. A degree counts steps of the scale from the
// keynote, so 7 is its octave. Everything is written in degrees, and so it plays in any mode.
#pragma once

#include "space/map.h"

enum { SCALE_STEPS = 7, OCTAVE = 12 };

// {0} is the chord of F major in the key of F major.
typedef struct {
    // The keynote is this many semitones above F.
    int key;
    // Each surface has a mode.
    Topology surface;
    // The chord is written on this degree, from 0 to 6.
    int chord;
} Harmony;

int harmony_pitch(Harmony harmony, int degree);

// This returns the degree of the chord that is played. Each mode has one diminished chord, and in
// its place comes the major chord a third lower, which has two of the same notes.
int harmony_root(Harmony harmony);

// Each counts up through the chord's notes, from the first that is at or above `lowest`. The second
// also counts a major chord's ninth or a minor chord's seventh, which add no semitone to it.
int harmony_triad_pitch(Harmony harmony, int lowest, int index);
int harmony_full_chord_pitch(Harmony harmony, int lowest, int index);

// These turn the music upside down. The axis is the one that leaves the keynote's chord and the
// tunes' range as they are, and the notes of any chord become the notes of its inverted chord.
int harmony_invert_degree(int degree);
int harmony_invert_chord(int chord);
