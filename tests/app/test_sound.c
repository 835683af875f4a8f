// From something happening in a match to the samples for each ear.
#include "sound/mixer.h"
#include "support/fixtures.h"

// This is longer than any effect.
enum { FRAMES = 3 * SAMPLE_RATE };

// These are the greatest samples on each side.
typedef struct {
    float left;
    float right;
} Peaks;

static Peaks listen(Mixer *mixer) {
    float *samples = alloc_zeroed(FRAMES, 2 * sizeof(float));
    mixer_write(mixer, samples, FRAMES);
    Peaks peaks = {0};
    for (int i = 0; i < 2 * FRAMES; i += 2) {
        assert_true(isfinite(samples[i]) && isfinite(samples[i + 1]));
        peaks = (Peaks){fmaxf(peaks.left, fabsf(samples[i])),
                        fmaxf(peaks.right, fabsf(samples[i + 1]))};
    }
    free(samples);
    return peaks;
}

TEST(every_effect_is_audible_and_ends) {
    Mixer mixer = {0};
    for (int sound = 0; sound < SOUND_KINDS; sound++) {
        mixer_play(&mixer, (Cue){sound, 1}, 1);
        Peaks peaks = listen(&mixer);
        assert_at_most(0.05, peaks.left);
        assert_near(peaks.left, peaks.right, 1e-4);
        assert_at_most(listen(&mixer).left, 0);
        mixer_play(&mixer, (Cue){sound, 1}, 0);
        assert_at_most(listen(&mixer).left, 0);
    }
}

TEST(too_many_effects_at_once_over_the_music_do_not_clip) {
    Mixer mixer = {0};
    music_follow(&mixer.music, (Situation){MOOD_ROUND}, 1);
    for (int i = 0; i < 2 * MOST_VOICES; i++) {
        mixer_play(&mixer, (Cue){SOUND_DEATH, 1}, 1);
    }
    assert_near(listen(&mixer).left, 0.87, 0.03);
}

// The synth that comes back holds the cue's notes and no others.
static const Synth *notes_of(Mixer *mixer, Cue cue, double now) {
    mixer->effects.synth.voice_count = 0;
    effects_play(&mixer->effects, cue, &mixer->music, 1, now);
    return &mixer->effects.synth;
}

static bool is_in_scale(Harmony harmony, int pitch) {
    for (int degree = 0; degree < SCALE_STEPS; degree++) {
        if ((harmony_pitch(harmony, degree) - pitch) % OCTAVE == 0) {
            return true;
        }
    }
    return false;
}

TEST(effects_are_in_the_key_and_mode_that_the_music_has_reached) {
    Mixer mixer = {.music.sequencer.mood = MOOD_ROUND};
    for (int i = 0; i < TOPOLOGY_COUNT * SCALE_STEPS; i++) {
        Harmony harmony = {.key = i % 4 - 2, .surface = i / SCALE_STEPS, .chord = i % SCALE_STEPS};
        mixer.music.sequencer.harmony = harmony;
        for (int sound = 0; sound < SOUND_KINDS; sound++) {
            const Synth *synth = notes_of(&mixer, (Cue){sound, 1, .cells = 1000}, 0);
            for (int voice = 0; voice < synth->voice_count; voice++) {
                assert_true(is_in_scale(harmony, synth->voices[voice].note.pitch));
            }
        }
    }
}

static int pitch_of_bite(Mixer *mixer, float loudness, double now) {
    return notes_of(mixer, (Cue){SOUND_EAT, loudness}, now)->voices[0].note.pitch;
}

TEST(a_run_of_bites_climbs_the_surfaces_scale_even_with_the_music_off) {
    static const int DORIAN[] = {65, 67, 68, 70, 72, 74, 75, 77, 79};
    Mixer mixer = {0};
    music_follow(&mixer.music, (Situation){MOOD_ROUND, TOPOLOGY_KLEIN}, 0);
    for (int i = 0; i < COUNT_OF(DORIAN); i++) {
        assert_int_equal(pitch_of_bite(&mixer, 1, i), DORIAN[i]);
        // Another snake's bite is no part of the run.
        assert_int_equal(pitch_of_bite(&mixer, 0.5f, i), DORIAN[0]);
    }
    assert_int_equal(pitch_of_bite(&mixer, 1, 20), DORIAN[0]);
    for (int i = 0; i < 100; i++) {
        assert_in_range(pitch_of_bite(&mixer, 1, 20), DORIAN[0], DORIAN[0] + 2 * OCTAVE);
    }
}

TEST(a_larger_capture_has_more_notes) {
    static const int CELLS[] = {1, 10, 30, 80, 200};
    Mixer mixer = {0};
    int before = 0;
    for (int i = 0; i < COUNT_OF(CELLS); i++) {
        int count = notes_of(&mixer, (Cue){SOUND_CAPTURE, 1, .cells = CELLS[i]}, 0)->voice_count;
        assert_at_most(before + 1, count);
        before = count;
    }
}

// The match is in a round of 1,000 ticks, with two snakes going north.
typedef struct {
    Space *space;
    Match match;
    Scene *scene;
} Game;

static void start_game(Game *game, Topology topology, int other_column) {
    game->space = open_space(topology, 60, 40, "");
    match_init(&game->match, game->space, 2);
    match_apply_event(&game->match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
    add_snake(&game->match, 0, map_cell(&game->space->map, 1, 20), SIDE_NORTH);
    add_snake(&game->match, 1, map_cell(&game->space->map, other_column, 20), SIDE_NORTH);
    game->scene = scene_create(&game->match);
}

static void free_game(Game *game) {
    scene_destroy(game->scene);
    match_free(&game->match);
    space_destroy(game->space);
}

static Situation play_ticks(Game *game, int ticks, bool steady) {
    SceneMoment moment = {0, .seconds = 1, .pace = 1, .steady = steady};
    for (int i = 0; i < ticks; i++) {
        moment.player_time = moment.confirmed_time = (double)game->match.world.tick;
        scene_update(game->scene, &moment);
        match_play_tick(&game->match);
        scene_note_tick(game->scene);
    }
    return situation_of(game->scene, &moment, false);
}

TEST(the_situation_follows_the_hand_the_fold_and_the_clock) {
    Game game;
    start_game(&game, TOPOLOGY_PROJECTIVE, 20);
    Situation early = play_ticks(&game, 2, false);
    assert_int_equal(early.mood, MOOD_ROUND);
    assert_int_equal(early.surface, TOPOLOGY_PROJECTIVE);
    assert_false(early.mirrored);
    assert_near(early.urgency, 0, 0);
    assert_true(play_ticks(&game, 24 * TICKS_PER_STEP, false).mirrored);

    world_start_fold(&game.match.world, TOPOLOGY_TORUS, game.match.world.tick, SNAKE_NONE);
    game.match.phase_ends = game.match.world.tick + 9 + 3 * TICKS_PER_SECOND;
    Situation late = play_ticks(&game, 9, false);
    assert_int_equal(late.surface, TOPOLOGY_TORUS);
    assert_near(late.seconds_until_folded, 1, 1e-3);
    assert_near(late.urgency, 0.9, 1e-3);

    assert_int_equal(situation_of(game.scene, &(SceneMoment){.pace = 0}, false).mood, MOOD_PAUSE);
    SceneMoment covered = {.pace = 1, .aside = true};
    assert_int_equal(situation_of(game.scene, &covered, false).mood, MOOD_PAUSE);
    game.match.playing = false;
    assert_int_equal(situation_of(game.scene, &covered, false).mood, MOOD_RESULTS);
    assert_int_equal(situation_of(game.scene, &covered, true).mood, MOOD_LOBBY);
    free_game(&game);
}

TEST(the_zip_shuts_as_the_fold_closes_at_any_speed) {
    Game game;
    start_game(&game, TOPOLOGY_TORUS, 20);
    Mixer mixer = {0};
    for (int speed = 0; speed < SPEED_COUNT; speed++) {
        music_follow(&mixer.music,
                     situation_of(game.scene, &(SceneMoment){.pace = speed_pace(speed)}, false), 0);
        const Synth *synth = notes_of(&mixer, (Cue){SOUND_FOLD, 1}, 0);
        assert_near(synth->voices[synth->voice_count - 1].note.delay,
                    (double)FOLD_TICKS / speed_ticks_per_second(speed), 1e-3);
    }
    free_game(&game);
}

TEST(only_the_winner_of_a_round_hears_a_win) {
    Game game;
    start_game(&game, TOPOLOGY_TORUS, 20);
    assert_int_equal(sound_of_ending(&game.match, 0), SOUND_FANFARE);
    match_add_score(&game.match, 0, 1);
    assert_int_equal(sound_of_ending(&game.match, 0), SOUND_WIN);
    assert_int_equal(sound_of_ending(&game.match, 1), SOUND_FANFARE);
    assert_int_equal(sound_of_ending(&game.match, SNAKE_NONE), SOUND_FANFARE);
    free_game(&game);
}

// The listener is in column 1 of 60. Both go north, and the other snake eats.
static Peaks hear_a_meal(Topology topology, int column, bool steady) {
    Game game;
    start_game(&game, topology, column);
    match_apply_event(&game.match,
                      &(Event){EVENT_FOOD, 0, .food = {map_cell(&game.space->map, column, 18)}});
    play_ticks(&game, 3 * TICKS_PER_STEP, steady);
    assert_int_equal(game.match.players[1].tally.score, 1);
    Mixer mixer = {0};
    for (int i = 0; i < game.scene->cue_count; i++) {
        mixer_play(&mixer, game.scene->cues[i], 1);
    }
    free_game(&game);
    return listen(&mixer);
}

TEST(a_sound_comes_from_its_side_and_fades_with_the_distance_through_the_links) {
    for (int steady = 0; steady < 2; steady++) {
        Peaks near = hear_a_meal(TOPOLOGY_TORUS, 6, steady);
        assert_at_most(2 * near.left, near.right);
        Peaks far = hear_a_meal(TOPOLOGY_TORUS, 16, steady);
        assert_at_most(0.001, far.right);
        assert_at_most(2 * far.right, near.right);
        Peaks over_the_seam = hear_a_meal(TOPOLOGY_TORUS, 56, steady);
        assert_near(over_the_seam.left, near.right, 1e-3);
        assert_near(over_the_seam.right, near.left, 1e-3);
        Peaks with_no_seam = hear_a_meal(TOPOLOGY_PLANE, 56, steady);
        assert_at_most(with_no_seam.left + with_no_seam.right, 0);
    }
}

RUN_TESTS(
    cmocka_unit_test(every_effect_is_audible_and_ends),
    cmocka_unit_test(too_many_effects_at_once_over_the_music_do_not_clip),
    cmocka_unit_test(effects_are_in_the_key_and_mode_that_the_music_has_reached),
    cmocka_unit_test(a_run_of_bites_climbs_the_surfaces_scale_even_with_the_music_off),
    cmocka_unit_test(a_larger_capture_has_more_notes),
    cmocka_unit_test(the_situation_follows_the_hand_the_fold_and_the_clock),
    cmocka_unit_test(the_zip_shuts_as_the_fold_closes_at_any_speed),
    cmocka_unit_test(only_the_winner_of_a_round_hears_a_win),
    cmocka_unit_test(a_sound_comes_from_its_side_and_fades_with_the_distance_through_the_links))
