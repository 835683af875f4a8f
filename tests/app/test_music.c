// The music's notes, in every mode and both ways up, and then its samples.
#include "sound/mixer.h"
#include "support/fixtures.h"

// These are each mode's notes, as semitones above the keynote.
static const char *const SCALES[TOPOLOGY_COUNT] = {[TOPOLOGY_PLANE] = "x.x.xx.x.x.x",
                                                   [TOPOLOGY_SPHERE] = "x.x.x.xx.x.x",
                                                   [TOPOLOGY_TORUS] = "x.x.xx.x.xx.",
                                                   [TOPOLOGY_KLEIN] = "x.xx.x.x.xx.",
                                                   [TOPOLOGY_PROJECTIVE] = "x.xx.x.xx.x."};
static const float USUAL_VOLUME = 0.7f;
enum { TRITONE = 6 };

static void assert_bars(const char *part, int bars, int steps, const char *letters) {
    assert_int_equal(strlen(part), bars * (steps + 1) - 1);
    for (int bar = 0; bar < bars; bar++) {
        const char *first = part + bar * (steps + 1);
        assert_int_equal(strspn(first, letters), steps);
        assert_int_not_equal(*first, '-');
    }
}

static void assert_fits(const Accompaniment *parts, int steps) {
    assert_bars(parts->harp, PATTERN_BARS, steps, "01234.");
    assert_bars(parts->bass, PATTERN_BARS, steps, "158-.");
    assert_bars(parts->drums, PATTERN_BARS, steps, "dtb.");
}

TEST(every_part_fills_its_bars) {
    for (const Song *song = SONGS; song < SONGS + SONG_COUNT; song++) {
        int steps = STEPS_PER_BEAT * song->beats_per_bar;
        assert_fits(song->opening.accompaniment, steps);
        for (int i = 0; i < song->passage_count; i++) {
            const Phrase *phrase = song->passages[i].phrase;
            if (phrase->tune) {
                assert_bars(phrase->tune, (int)strlen(phrase->chords), steps, "CDEFGABcdefg-.");
            }
            assert_fits(song->passages[i].accompaniment, steps);
        }
    }
    assert_fits(&URGENT_ACCOMPANIMENT, STEPS_PER_BEAT * SONGS[SONG_ROUND].beats_per_bar);
}

// This returns the step's note of the tune, or NULL.
static const Note *tune_of(const Sequencer *sequencer, const MusicStep *step) {
    const Song *song = &SONGS[PERFORMANCES[sequencer->mood].song];
    if (step->note_count > 0 && step->notes[0].instrument == song->leads[sequencer->passage.lead]) {
        return &step->notes[0];
    }
    return NULL;
}

static int above_keynote(const Sequencer *sequencer, int pitch) {
    return (pitch - harmony_pitch(sequencer->harmony, 0) + 10 * OCTAVE) % OCTAVE;
}

// This is what the checks of one step need to know of those before it.
typedef struct {
    // This has a bit for each of the 12 notes that has been held since the chord began.
    int held;
    // This is the tune's last pitch, or 0 after a rest.
    int last_pitch;
    float seconds_until_rest;
} Listener;

static void check_step(Listener *listener, const Sequencer *sequencer, const MusicStep *step) {
    const Note *tune = tune_of(sequencer, step);
    int steps = STEPS_PER_BEAT * SONGS[PERFORMANCES[sequencer->mood].song].beats_per_bar;
    bool starts_bar = sequencer->position % steps == 1;
    if (starts_bar) {
        listener->held = 0;
    }
    for (const Note *note = step->notes; note < step->notes + step->note_count; note++) {
        if (instrument_has_pitch(note->instrument)) {
            int semitones = above_keynote(sequencer, note->pitch);
            assert_int_equal(SCALES[sequencer->harmony.surface][semitones], 'x');
            if (note != tune || starts_bar || note->seconds > 1.5f * step->seconds) {
                listener->held |= 1 << (note->pitch % OCTAVE);
            }
        }
    }
    int semitone_up = listener->held << 1 | listener->held >> (OCTAVE - 1);
    assert_int_equal(listener->held & semitone_up, 0);
    if (tune) {
        assert_int_not_equal(abs(tune->pitch - listener->last_pitch), TRITONE);
        listener->last_pitch = tune->pitch;
        listener->seconds_until_rest = tune->seconds;
    } else if (listener->seconds_until_rest < step->seconds / 2) {
        listener->last_pitch = 0;
    }
    listener->seconds_until_rest -= step->seconds;
}

TEST(every_version_keeps_to_its_mode_with_no_held_semitone_and_no_leap_of_a_tritone) {
    for (int mood = MOOD_MENU; mood < MOOD_COUNT; mood++) {
        for (int version = 0; version < 2 * TOPOLOGY_COUNT; version++) {
            Situation situation = {mood, version / 2, .mirrored = version % 2};
            Sequencer sequencer = {0};
            Listener listener = {0};
            while (sequencer.key_changes < 4) {
                situation.urgency = mood == MOOD_ROUND && sequencer.key_changes == 3 ? 1 : 0;
                MusicStep step = sequencer_step(&sequencer, &situation);
                check_step(&listener, &sequencer, &step);
            }
        }
    }
}

static int degree_of(const Sequencer *sequencer, const Note *note) {
    int degree = 0;
    while (harmony_pitch(sequencer->harmony, degree) < note->pitch) {
        degree++;
    }
    return degree;
}

TEST(a_mirrored_player_hears_the_same_rhythm_with_each_step_reversed) {
    Sequencer plain = {0};
    Sequencer mirrored = {0};
    int notes = 0;
    while (plain.key_changes == 0) {
        MusicStep step = sequencer_step(&plain, &(Situation){MOOD_ROUND, TOPOLOGY_KLEIN});
        MusicStep other =
            sequencer_step(&mirrored, &(Situation){MOOD_ROUND, TOPOLOGY_KLEIN, .mirrored = true});
        const Note *note = tune_of(&plain, &step);
        const Note *inverted = tune_of(&mirrored, &other);
        assert_int_equal(note == NULL, inverted == NULL);
        if (note && inverted) {
            assert_int_equal(degree_of(&plain, note) + degree_of(&mirrored, inverted), 11);
            assert_near(note->seconds, inverted->seconds, 0);
            notes++;
        }
    }
    assert_at_most(300, notes);
}

TEST(the_mode_changes_on_the_beat_that_is_nearest_to_the_closing_of_a_fold) {
    for (int wait = 0; wait < 20; wait++) {
        Sequencer sequencer = {0};
        sequencer_step(&sequencer, &(Situation){MOOD_ROUND});
        Situation fold = {MOOD_ROUND, TOPOLOGY_KLEIN, .seconds_until_folded = 1 + (float)wait / 17};
        MusicStep step = sequencer_step(&sequencer, &fold);
        while (sequencer.harmony.surface != TOPOLOGY_KLEIN) {
            fold.seconds_until_folded -= step.seconds;
            step = sequencer_step(&sequencer, &fold);
        }
        assert_true(step.damps);
        assert_int_equal(sequencer.position % STEPS_PER_BEAT, 1);
        assert_near(fold.seconds_until_folded, 0, step.seconds);
    }
}

TEST(the_end_of_a_round_is_smoothly_faster_and_busier) {
    enum { STEPS = 128 };
    Sequencer sequencer = {0};
    int notes[2] = {0};
    float seconds[2] = {0};
    for (int urgency = 0; urgency < 2; urgency++) {
        seconds[urgency] = seconds[0];
        for (int i = 0; i < STEPS; i++) {
            MusicStep step =
                sequencer_step(&sequencer, &(Situation){MOOD_ROUND, .urgency = (float)urgency});
            if (urgency) {
                assert_near(step.seconds / seconds[urgency], 0.985, 0.016);
            }
            notes[urgency] += step.note_count;
            seconds[urgency] = step.seconds;
        }
    }
    assert_near(30 / seconds[0], 104, 0.5);
    assert_near(30 / seconds[1], 128, 0.5);
    assert_at_most(1.3 * notes[0], notes[1]);
}

TEST(the_next_round_takes_up_the_song_where_the_last_left_it) {
    Sequencer sequencer = {0};
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 20; i++) {
            sequencer_step(&sequencer, &(Situation){MOOD_ROUND});
        }
        assert_ptr_equal(sequencer.passage.phrase, SONGS[SONG_ROUND].passages[round].phrase);
        for (int i = 0; i < 20; i++) {
            sequencer_step(&sequencer, &(Situation){MOOD_RESULTS});
        }
        assert_ptr_equal(sequencer.passage.phrase, SONGS[SONG_RESULTS].passages[0].phrase);
    }
}

// This starts as {0}, and measures one channel.
typedef struct {
    double filters[2][2];
    double energy;
    float peak;
    // These are the last sample, and its differences of each order.
    float differences[4];
    // This is the greatest fourth difference. A jump in the wave gives three times its height, and
    // a note of 2 kHz gives 0.005 of its own.
    float roughness;
} Meter;

// The two filters are the K-weighting of ITU-R BS.1770, at 48 kHz.
static void measure_sample(Meter *meter, float sample) {
    static const double WEIGHTS[2][5] = {{1.53512485958697, -2.69169618940638, 1.19839281085285,
                                          -1.69065929318241, 0.73248077421585},
                                         {1, -2, 1, -1.99004745483398, 0.99007225036621}};
    double weighted = (double)sample;
    for (int i = 0; i < 2; i++) {
        const double *weights = WEIGHTS[i];
        double *state = meter->filters[i];
        double input = weighted;
        weighted = weights[0] * input + state[0];
        state[0] = weights[1] * input - weights[3] * weighted + state[1];
        state[1] = weights[2] * input - weights[4] * weighted;
    }
    meter->energy += weighted * weighted;
    meter->peak = fmaxf(meter->peak, fabsf(sample));
    float difference = sample;
    for (int i = 0; i < COUNT_OF(meter->differences); i++) {
        float before = meter->differences[i];
        meter->differences[i] = difference;
        difference -= before;
    }
    meter->roughness = fmaxf(meter->roughness, fabsf(difference));
}

static void measure(Mixer *mixer, Meter meters[2], float seconds) {
    for (int block = 0; block < (int)(seconds / BLOCK_SECONDS); block++) {
        float samples[BLOCK_SAMPLES];
        mixer_write(mixer, samples, BLOCK_FRAMES);
        for (int i = 0; i < BLOCK_SAMPLES; i++) {
            measure_sample(&meters[i % 2], samples[i]);
        }
    }
}

TEST(each_mood_has_its_loudness_and_leaves_room_for_the_effects) {
    enum { SECONDS = 12 };
    for (int mood = MOOD_MENU; mood < MOOD_COUNT; mood++) {
        Mixer mixer = {0};
        Meter meters[2] = {0};
        music_follow(&mixer.music, (Situation){mood}, USUAL_VOLUME);
        measure(&mixer, meters, SECONDS);
        double power = (meters[0].energy + meters[1].energy) / (SECONDS * SAMPLE_RATE);
        assert_near(-0.691 + 10 * log10(power), -19, 2);
        assert_at_most(fmaxf(meters[0].peak, meters[1].peak), 0.6);
    }
}

// The moods are those without drums, whose noise would hide a click.
TEST(nothing_clicks_at_a_change_or_where_a_song_comes_round) {
    static const Mood MOODS[] = {MOOD_MENU, MOOD_QUEST, MOOD_PAUSE, MOOD_RESULTS, MOOD_SILENT};
    Mixer mixer = {0};
    Meter meters[2] = {0};
    mixer.music.sequencer.passages_begun[SONG_TITLE] = SONGS[SONG_TITLE].passage_count - 1;
    music_follow(&mixer.music, (Situation){MOOD_MENU}, USUAL_VOLUME);
    measure(&mixer, meters, 29);
    assert_int_equal(mixer.music.sequencer.key_changes, 1);
    Random random = {1};
    Situation situation = {0};
    for (int i = 0; i < 30; i++) {
        if (i % 6 == 0) {
            situation.mood = MOODS[(i / 6 + 2) % COUNT_OF(MOODS)];
        }
        situation.surface = random_below(&random, TOPOLOGY_COUNT);
        situation.mirrored = random_below(&random, 2);
        music_follow(&mixer.music, situation, USUAL_VOLUME * (float)min_int(i % 7, 2) / 2);
        measure(&mixer, meters, 0.9f);
    }
    assert_at_most(fmaxf(meters[0].roughness, meters[1].roughness), 0.005);
}

TEST(hidden_or_turned_down_the_music_fades_and_then_does_no_work) {
    for (int hidden = 0; hidden < 2; hidden++) {
        Mixer mixer = {0};
        music_follow(&mixer.music, (Situation){MOOD_ROUND}, 1);
        measure(&mixer, (Meter[2]){0}, 1);
        music_follow(&mixer.music, (Situation){hidden ? MOOD_SILENT : MOOD_ROUND}, (float)hidden);
        measure(&mixer, (Meter[2]){0}, 0.6f);
        assert_false(music_is_playing(&mixer.music));
        Meter meters[2] = {0};
        measure(&mixer, meters, 1);
        assert_near(meters[0].peak, 0, 0);
        assert_int_equal(mixer.music.reverb.position, 0);
        music_follow(&mixer.music, (Situation){MOOD_ROUND}, 1);
        measure(&mixer, meters, 1);
        assert_at_most(0.1, meters[0].peak);
    }
}

RUN_TESTS(cmocka_unit_test(every_part_fills_its_bars),
          cmocka_unit_test(
              every_version_keeps_to_its_mode_with_no_held_semitone_and_no_leap_of_a_tritone),
          cmocka_unit_test(a_mirrored_player_hears_the_same_rhythm_with_each_step_reversed),
          cmocka_unit_test(the_mode_changes_on_the_beat_that_is_nearest_to_the_closing_of_a_fold),
          cmocka_unit_test(the_end_of_a_round_is_smoothly_faster_and_busier),
          cmocka_unit_test(the_next_round_takes_up_the_song_where_the_last_left_it),
          cmocka_unit_test(each_mood_has_its_loudness_and_leaves_room_for_the_effects),
          cmocka_unit_test(nothing_clicks_at_a_change_or_where_a_song_comes_round),
          cmocka_unit_test(hidden_or_turned_down_the_music_fades_and_then_does_no_work))
