// Reads the score as the game asks for it, and gives the notes of one step at a time.
#pragma once

#include "sound/harmony.h"
#include "sound/score.h"
#include "sound/synth.h"

enum { MOST_STEP_NOTES = 12 };

typedef struct {
    // The tune comes first, if it has a note.
    Note notes[MOST_STEP_NOTES];
    int note_count;
    // The next step is due after this long.
    float seconds;
    // The song, the mode or the hand has changed, so the notes that are still held must end.
    bool damps;
} MusicStep;

// This starts as {0}.
typedef struct {
    // These are what is being played. They catch up with the game only on a beat.
    Mood mood;
    Harmony harmony;
    bool mirrored;
    float urgency;
    float beats_per_minute;

    Passage passage;
    // This many steps of the passage have been played.
    int position;
    int passages_begun[SONG_COUNT];
    int key_changes;
    Random random;
} Sequencer;

// The mood must not be MOOD_SILENT.
MusicStep sequencer_step(Sequencer *sequencer, const Situation *situation);
// The next step opens a song.
void sequencer_stop(Sequencer *sequencer);
