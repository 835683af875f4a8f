#include "sound/sequencer.h"

#include "base/alloc.h"

#include <string.h>

// These are the lowest pitches of the parts. They stay put as chords and keys change, so each part
// moves to the nearest notes of the next chord.
enum { LOWEST_BASS = 39, LOWEST_PAD = 53, LOWEST_HARP = 55, LOWEST_WOODBLOCK = 79 };
// Each time a song comes round, the music moves on to the next of these: F, D, G and E flat.
static const int KEYS[] = {0, -3, 2, -2};
// At the very end of a round the tempo is this share higher.
static const float URGENT_HASTE = 0.23f;
// The tempo changes by at most this many beats a minute at each beat.
static const float MOST_TEMPO_CHANGE = 3;
// Above these urgencies the accompaniment starts to drive, the brush doubles and a clock ticks.
static const float DRIVING_URGENCY = 0.15f;
static const float DOUBLING_URGENCY = 0.45f;
static const float TICKING_URGENCY = 0.67f;

static const Song *song_of(const Sequencer *sequencer) {
    return &SONGS[PERFORMANCES[sequencer->mood].song];
}

static int bar_steps(const Sequencer *sequencer) {
    return STEPS_PER_BEAT * song_of(sequencer)->beats_per_bar;
}

static int passage_steps(const Sequencer *sequencer) {
    return bar_steps(sequencer) * (int)strlen(sequencer->passage.phrase->chords);
}

// This returns whether another song has opened.
static bool follow_mood(Sequencer *sequencer, Mood mood) {
    const Performance *wanted = &PERFORMANCES[mood];
    bool opens =
        sequencer->mood == MOOD_SILENT || wanted->song != PERFORMANCES[sequencer->mood].song;
    sequencer->mood = mood;
    if (opens) {
        sequencer->passage = song_of(sequencer)->opening;
        sequencer->position = 0;
        sequencer->beats_per_minute = wanted->beats_per_minute;
        if (song_of(sequencer)->starts_afresh) {
            sequencer->passages_begun[wanted->song] = 0;
        }
    }
    return opens;
}

// This runs on each beat, and returns whether the held notes no longer fit.
static bool follow_game(Sequencer *sequencer, const Situation *situation) {
    bool damps = follow_mood(sequencer, situation->mood);
    sequencer->urgency = situation->urgency;
    float tempo =
        PERFORMANCES[sequencer->mood].beats_per_minute * (1 + URGENT_HASTE * situation->urgency);
    sequencer->beats_per_minute +=
        glm_clamp(tempo - sequencer->beats_per_minute, -MOST_TEMPO_CHANGE, MOST_TEMPO_CHANGE);

    // The mode changes on the beat that is nearest to the closing of the fold.
    float half_a_beat = 30 / sequencer->beats_per_minute;
    if (situation->surface != sequencer->harmony.surface &&
        situation->seconds_until_folded <= half_a_beat) {
        sequencer->harmony.surface = situation->surface;
        damps = true;
    }
    if (situation->mirrored != sequencer->mirrored) {
        sequencer->mirrored = situation->mirrored;
        damps = true;
    }
    return damps;
}

static void begin_next_passage(Sequencer *sequencer) {
    const Song *song = song_of(sequencer);
    int number = sequencer->passages_begun[PERFORMANCES[sequencer->mood].song]++;
    sequencer->passage = song->passages[number % song->passage_count];
    sequencer->passage.lead = (sequencer->passage.lead + number / song->passage_count) % LEADS;
    sequencer->position = 0;
    if (number > 0 && number % song->passage_count == 0) {
        sequencer->key_changes++;
        sequencer->harmony.key = KEYS[sequencer->key_changes % COUNT_OF(KEYS)];
    }
}

// This returns the character of a part that is due, where the part repeats after this many bars.
static const char *place_in(const Sequencer *sequencer, const char *part, int bars) {
    int steps = bar_steps(sequencer);
    return part + sequencer->position / steps % bars * (steps + 1) + sequencer->position % steps;
}

// This returns the character of the note that starts at a place, or 0, and the seconds that it has
// left. A held note that has been damped starts again.
static char note_at(const char *place, const MusicStep *step, float *seconds) {
    *seconds = step->seconds * (float)(1 + strspn(place + 1, "-"));
    while (*place == '-' && step->damps) {
        place--;
    }
    if (*place == '-' || *place == '.') {
        return 0;
    }
    return *place;
}

// A player leans on the beat, swells towards the middle of a phrase, and is never quite even.
static void add_note(Sequencer *sequencer, MusicStep *step, Note note) {
    float progress = (float)sequencer->position / (float)passage_steps(sequencer);
    float swell = 0.9f + 0.6f * progress * (1 - progress);
    float stress = sequencer->position % STEPS_PER_BEAT == 0 ? 1 : 0.85f;
    float unevenness = 0.92f + (float)random_below(&sequencer->random, 17) / 100;
    note.gain *= PERFORMANCES[sequencer->mood].gain * swell * stress * unevenness;
    step->notes[step->note_count++] = note;
}

static void add_tune(Sequencer *sequencer, MusicStep *step) {
    const Phrase *phrase = sequencer->passage.phrase;
    Note note = {song_of(sequencer)->leads[sequencer->passage.lead], .gain = 0.36f, .pan = 0.15f};
    char letter = note_at(place_in(sequencer, phrase->tune, (int)strlen(phrase->chords)), step,
                          &note.seconds);
    if (!letter) {
        return;
    }
    int degree = score_degree(letter);
    note.pitch = harmony_pitch(sequencer->harmony,
                               sequencer->mirrored ? harmony_invert_degree(degree) : degree);
    add_note(sequencer, step, note);
    if (sequencer->passage.is_duet && note.seconds > step->seconds) {
        // This finds the chord's note that is a sixth or a fifth below the tune.
        note.pitch = harmony_triad_pitch(sequencer->harmony, note.pitch - 9, 0);
        note.gain *= 0.42f;
        note.delay = 0.012f;
        note.pan = 0.5f;
        add_note(sequencer, step, note);
    }
}

static float seconds_left_in_bar(const Sequencer *sequencer, const MusicStep *step) {
    return step->seconds *
           (float)(bar_steps(sequencer) - sequencer->position % bar_steps(sequencer));
}

static void add_pad(Sequencer *sequencer, MusicStep *step) {
    for (int i = 0; i < 3; i++) {
        add_note(sequencer, step,
                 (Note){INSTRUMENT_PAD, harmony_triad_pitch(sequencer->harmony, LOWEST_PAD, i),
                        .gain = 0.1f, .seconds = seconds_left_in_bar(sequencer, step) - 0.1f,
                        .pan = 0.6f * (float)(1 - i)});
    }
}

// The harp rings until the chord changes, and plays out where the tune rests.
static void add_harp(Sequencer *sequencer, MusicStep *step, char digit) {
    if (digit == '.') {
        return;
    }
    int index = digit - '0';
    add_note(sequencer, step,
             (Note){INSTRUMENT_HARP,
                    harmony_full_chord_pitch(sequencer->harmony, LOWEST_HARP, index),
                    .gain = sequencer->passage.phrase->tune ? 0.14f : 0.22f,
                    .seconds = fminf(seconds_left_in_bar(sequencer, step), 4 * step->seconds),
                    .pan = -0.55f + 0.1f * (float)index});
}

static int bass_root(const Sequencer *sequencer) {
    int pitch = harmony_pitch(sequencer->harmony, harmony_root(sequencer->harmony));
    return LOWEST_BASS + (pitch - LOWEST_BASS) % OCTAVE;
}

static void add_bass(Sequencer *sequencer, MusicStep *step, const char *place) {
    Note note = {INSTRUMENT_BASS, bass_root(sequencer), .gain = 0.25f};
    char digit = note_at(place, step, &note.seconds);
    if (!digit) {
        return;
    }
    if (digit == '5') {
        note.pitch += 7;
    } else if (digit == '8') {
        note.pitch += OCTAVE;
    }
    // Low notes that overlap are muddy, so each has gone before the next.
    note.seconds -= TIMBRES[INSTRUMENT_BASS].release;
    add_note(sequencer, step, note);
}

static void add_drums(Sequencer *sequencer, MusicStep *step, char letter) {
    float gain = PERFORMANCES[sequencer->mood].drums;
    Note brush = {INSTRUMENT_BRUSH, .gain = 0.1f * gain, .seconds = 0.015f, .pan = 0.45f};
    if (letter == 'd') {
        add_note(sequencer, step,
                 (Note){INSTRUMENT_DRUM, bass_root(sequencer), 0.2f * gain, .seconds = 0.15f});
    } else if (letter == 't') {
        add_note(sequencer, step,
                 (Note){INSTRUMENT_TAP, .gain = 0.15f * gain, .seconds = 0.008f, .pan = -0.2f});
    } else if (letter == 'b') {
        add_note(sequencer, step, brush);
    }
    if (sequencer->urgency > DOUBLING_URGENCY) {
        brush.delay = step->seconds / 2;
        brush.gain *= 0.7f;
        add_note(sequencer, step, brush);
    }
    if (sequencer->urgency > TICKING_URGENCY && sequencer->position % STEPS_PER_BEAT == 0) {
        int tick = sequencer->position / STEPS_PER_BEAT % 2;
        add_note(sequencer, step,
                 (Note){INSTRUMENT_WOODBLOCK,
                        harmony_triad_pitch(sequencer->harmony, LOWEST_WOODBLOCK, 1 - tick),
                        0.16f * gain, .seconds = 0.05f, .pan = -0.4f});
    }
}

MusicStep sequencer_step(Sequencer *sequencer, const Situation *situation) {
    MusicStep step = {0};
    if (sequencer->position % STEPS_PER_BEAT == 0) {
        step.damps = follow_game(sequencer, situation);
    }
    if (sequencer->position == passage_steps(sequencer)) {
        begin_next_passage(sequencer);
    }
    step.seconds = 60 / sequencer->beats_per_minute / STEPS_PER_BEAT;
    const Phrase *phrase = sequencer->passage.phrase;
    int chord = score_degree(phrase->chords[sequencer->position / bar_steps(sequencer)]);
    sequencer->harmony.chord = sequencer->mirrored ? harmony_invert_chord(chord) : chord;

    const Accompaniment *parts = sequencer->urgency > DRIVING_URGENCY
                                     ? &URGENT_ACCOMPANIMENT
                                     : sequencer->passage.accompaniment;
    if (phrase->tune) {
        add_tune(sequencer, &step);
    }
    if (step.damps || sequencer->position % bar_steps(sequencer) == 0) {
        add_pad(sequencer, &step);
    }
    add_harp(sequencer, &step, *place_in(sequencer, parts->harp, PATTERN_BARS));
    add_bass(sequencer, &step, place_in(sequencer, parts->bass, PATTERN_BARS));
    if (PERFORMANCES[sequencer->mood].drums > 0) {
        add_drums(sequencer, &step, *place_in(sequencer, parts->drums, PATTERN_BARS));
    }
    sequencer->position++;
    return step;
}

void sequencer_stop(Sequencer *sequencer) {
    sequencer->mood = MOOD_SILENT;
    sequencer->position = 0;
}
