// From something happening in a match to the samples for each ear.
#include "platform/audio.h"
#include "support/fixtures.h"

// Longer than any sound.
enum { FRAMES = 3 * SAMPLE_RATE };

// The greatest sample on each side.
typedef struct {
    float left;
    float right;
} Peaks;

static Peaks listen(Synth *synth) {
    float *samples = alloc_zeroed(FRAMES, 2 * sizeof(float));
    synth_mix(synth, samples, FRAMES);
    Peaks peaks = {0};
    for (int i = 0; i < 2 * FRAMES; i += 2) {
        assert_true(isfinite(samples[i]) && isfinite(samples[i + 1]));
        peaks = (Peaks){fmaxf(peaks.left, fabsf(samples[i])),
                        fmaxf(peaks.right, fabsf(samples[i + 1]))};
    }
    free(samples);
    return peaks;
}

TEST(every_sound_is_audible_and_ends) {
    Synth synth;
    synth_init(&synth);
    for (int sound = 0; sound < SOUND_KINDS; sound++) {
        synth_play(&synth, (Cue){sound, 1});
        Peaks peaks = listen(&synth);
        assert_at_most(0.05, peaks.left);
        assert_near(peaks.left, peaks.right, 1e-4);
        assert_at_most(listen(&synth).left, 0);
    }
    synth_free(&synth);
}

TEST(too_many_sounds_at_once_do_not_clip) {
    Synth synth;
    synth_init(&synth);
    for (int i = 0; i < 2 * MOST_VOICES; i++) {
        synth_play(&synth, (Cue){SOUND_DEATH, 1});
    }
    assert_near(listen(&synth).left, 0.95, 0.05);
    synth_free(&synth);
}

// The listener is in column 1 of 60. Both go north, and the other snake eats.
static Peaks hear_a_meal(Topology topology, int column, bool steady) {
    Space *space = open_space(topology, 60, 40, "");
    Match match;
    match_init(&match, space, 2);
    match_apply_event(&match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
    add_snake(&match, 0, map_cell(&space->map, 1, 20), SIDE_NORTH);
    add_snake(&match, 1, map_cell(&space->map, column, 20), SIDE_NORTH);
    match_apply_event(&match, &(Event){EVENT_FOOD, 0, .food = {map_cell(&space->map, column, 18)}});
    Scene *scene = scene_create(&match);
    for (int tick = 0; tick < 3 * TICKS_PER_STEP; tick++) {
        scene_update(scene, &(SceneMoment){0, .player_time = tick, .confirmed_time = tick,
                                           .seconds = 1, .pace = 1, .steady = steady});
        match_play_tick(&match);
        scene_note_tick(scene);
    }
    assert_int_equal(match.players[1].tally.score, 1);
    Synth synth;
    synth_init(&synth);
    for (int i = 0; i < scene->cue_count; i++) {
        synth_play(&synth, scene->cues[i]);
    }
    Peaks peaks = listen(&synth);
    synth_free(&synth);
    scene_destroy(scene);
    match_free(&match);
    space_destroy(space);
    return peaks;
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
    cmocka_unit_test(every_sound_is_audible_and_ends),
    cmocka_unit_test(too_many_sounds_at_once_do_not_clip),
    cmocka_unit_test(a_sound_comes_from_its_side_and_fades_with_the_distance_through_the_links))
