// The written music.
//
// A part has one character for each step, which is half a beat, and a space between bars. A `-`
// holds the note before it, and a `.` is a rest. Tunes and chords are written as if in C major.
#pragma once

#include "sound/instruments.h"
#include "sound/situation.h"

enum { STEPS_PER_BEAT = 2, PATTERN_BARS = 2, LEADS = 3 };

typedef struct {
    // Each letter is the root of one bar's chord.
    const char *chords;
    // The notes from low to high are CDEFGABcdefg. It is NULL where the tune rests.
    const char *tune;
} Phrase;

// Each of these parts has PATTERN_BARS bars, and repeats.
typedef struct {
    // A digit counts up through the notes of the chord.
    const char *harp;
    // 1 is the chord's root, 5 its fifth and 8 its octave.
    const char *bass;
    // A `d` is the drum, a `t` a tap on paper and a `b` a brush across it.
    const char *drums;
} Accompaniment;

typedef struct {
    const Phrase *phrase;
    const Accompaniment *accompaniment;
    // This chooses among the song's leads, which change places each time round.
    int lead;
    // A second voice follows the tune's long notes from below.
    bool is_duet;
} Passage;

typedef enum { SONG_TITLE, SONG_QUEST, SONG_ROUND, SONG_RESULTS, SONG_COUNT } SongName;

typedef struct {
    int beats_per_bar;
    Instrument leads[LEADS];
    // This bar on the keynote's chord comes first whenever the song takes over from another.
    Passage opening;
    const Passage *passages;
    int passage_count;
    // Otherwise it takes up where it was left, so that short rounds do not all sound the same.
    bool starts_afresh;
} Song;

// How a mood is played.
typedef struct {
    SongName song;
    float beats_per_minute;
    // The first is the gain of the whole, and the second of the drums within it.
    float gain;
    float drums;
} Performance;

extern const Song SONGS[SONG_COUNT];
extern const Performance PERFORMANCES[MOOD_COUNT];
// This takes the place of a passage's own near the end of a round.
extern const Accompaniment URGENT_ACCOMPANIMENT;

// This returns the degree that a letter of a tune or a chord stands for.
int score_degree(char letter);
