// A player sees their way on every stock surface, with either camera, and through folds.
#include "arenas/arena_play.h"
#include "render_support/offscreen_gl.h"
#include "replay/playback.h"
#include "replay/recording.h"
#include "support/simulation.h"
#include "surface/sight.h"

// A picture is measured after every few ticks, and the scene moves on twice a tick.
enum { TICKS = 60 * TICKS_PER_SECOND, TICKS_PER_PICTURE = 7, WATCHED = 0 };

static void record_bots(Playback *playback, Space *space, Mode mode) {
    RoomSettings settings = {
        .mode = (int)mode, .bots = 4, .bot_skill = SKILL_HARD, .seats = 4, .round_seconds = 600};
    Arena *arena = lone_arena(space, settings, 12);
    BotAi ai = {.random = {12}};
    Bytes file = {0};
    arena_tick(arena, &ai, NULL);
    recording_add_header(&file, &arena->referee.match);
    recording_add_snapshot(&file, &arena->referee.match, WATCHED);
    for (int tick = 0; tick < TICKS; tick++) {
        arena_tick(arena, &ai, NULL);
        recording_add_frame(&file, &arena->last_frame);
    }
    assert_true(playback_open(playback, &file, &(Error){0}));
    bot_ai_free(&ai);
    arena_destroy(arena);
}

// Takes over the space.
static void watch(OffscreenGl *gl, Space *space, SceneMoment moment, SightCounts *counts) {
    Playback playback;
    record_bots(&playback, space, MODE_ARENA);
    Scene *scene = scene_create(&playback.replica.match);
    Renderer *renderer = renderer_create(&gl->gpu, scene, quality_of(QUALITY_LOW));
    assert_true(gpu_prepare(&gl->gpu, CELL_NUMBERS));
    moment.seconds = 0.5f / TICKS_PER_SECOND;
    moment.pace = 1;
    // The measure needs the state that drawing sets up, but not the picture.
    Target thumbnail = target_deep(32, 18, 1);
    while (playback_step(&playback)) {
        scene_note_tick(scene);
        for (int half = 0; half < 2; half++) {
            moment.player_time = (double)scene->match->world.tick + 0.5 * half;
            moment.confirmed_time = moment.player_time;
            scene_update(scene, &moment);
        }
        bool due = playback.position % (scene->folding.progress < 1 ? 2 : TICKS_PER_PICTURE) == 0;
        if (due && scene->poses[WATCHED].alive) {
            renderer_draw(renderer, scene, &thumbnail);
            surface_view_draw_cell_numbers(&renderer->surface, &renderer->resources, scene,
                                           &gl->target);
            uint8_t *numbers = target_read(&gl->target);
            sight_count(counts, scene, sight_measure(scene, &gl->target, numbers));
            free(numbers);
        }
    }
    target_free(&thumbnail);
    renderer_destroy(renderer);
    scene_destroy(scene);
    playback_free(&playback);
}

// The size at which `low` draws a window of 1280x720.
static void open_at_low_quality(OffscreenGl *gl) {
    open_offscreen_gl(gl);
    target_free(&gl->target);
    gl->target = target_deep(768, 432, 1);
}

#define FIFTH_PERCENTILE(counts) sight_fifth_percentile(counts, COUNT_OF(counts))

TEST(eight_cells_ahead_and_nearly_all_round_are_seen) {
    static const char *const MAPS[] = {"plane", "sphere", "torus", "klein", "projective", "shift"};
    OffscreenGl gl;
    open_at_low_quality(&gl);
    for (int i = 0; i < 2 * COUNT_OF(MAPS); i++) {
        SightCounts counts = {0};
        watch(&gl, stock_space(MAPS[i / 2]), (SceneMoment){.followed = WATCHED, .steady = i % 2},
              &counts);
        int in_folds = FIFTH_PERCENTILE(counts.ahead_in_folds);
        print_message("%s, %s: %d ahead, %d in folds, %d and %d thousandths near\n", MAPS[i / 2],
                      i % 2 ? "steady" : "turning", FIFTH_PERCENTILE(counts.ahead), in_folds,
                      FIFTH_PERCENTILE(counts.near), FIFTH_PERCENTILE(counts.around));
        assert_at_most(8, FIFTH_PERCENTILE(counts.ahead));
        assert_at_most(0.95 * SHARE_STEPS, FIFTH_PERCENTILE(counts.near));
        assert_int_equal(FIFTH_PERCENTILE(counts.around), SHARE_STEPS);
        assert_true(strcmp(MAPS[i / 2], "shift") != 0 || in_folds >= 5);
    }
    close_offscreen_gl(&gl);
}

// There the surface crosses itself only a few steps from the head.
TEST(on_a_small_map_nothing_comes_between_the_camera_and_the_head) {
    static const struct {
        Topology topology;
        int width;
        int height;
    } MAPS[] = {{TOPOLOGY_KLEIN, 44, 24},

                {TOPOLOGY_KLEIN, 30, 20},
                {TOPOLOGY_KLEIN, 30, 16},
                {TOPOLOGY_PROJECTIVE, 26, 26}};
    OffscreenGl gl;
    open_at_low_quality(&gl);
    for (int i = 0; i < COUNT_OF(MAPS); i++) {
        SightCounts counts = {0};
        watch(&gl, open_space(MAPS[i].topology, MAPS[i].width, MAPS[i].height, ""),
              (SceneMoment){.followed = WATCHED}, &counts);
        for (int share = 0; share < 0.9 * SHARE_STEPS; share++) {
            assert_int_equal(counts.near[share], 0);
        }
        assert_at_most(5, FIFTH_PERCENTILE(counts.ahead));
    }
    close_offscreen_gl(&gl);
}

TEST(the_measure_notices_a_floor_that_curls_away) {
    OffscreenGl gl;
    open_at_low_quality(&gl);
    SightCounts counts = {0};
    watch(&gl, stock_space("klein"), (SceneMoment){.followed = WATCHED, .less_magnified = 1},
          &counts);
    assert_at_most(FIFTH_PERCENTILE(counts.ahead), 6);
    assert_at_most(FIFTH_PERCENTILE(counts.near), 0.94 * SHARE_STEPS);
    close_offscreen_gl(&gl);
}

// With `pale`, the pictures are washed out before they are measured.
static int contrast_on(OffscreenGl *gl, const char *map, Mode mode, bool pale) {
    Playback playback;
    record_bots(&playback, stock_space(map), mode);
    Scene *scene = scene_create(&playback.replica.match);
    Renderer *renderer = renderer_create(&gl->gpu, scene, quality_of(QUALITY_LOW));
    assert_true(gpu_prepare(&gl->gpu, CELL_NUMBERS));
    int counts[CONTRAST_COUNTS] = {0};
    while (playback_step(&playback)) {
        scene_note_tick(scene);
        double time = (double)scene->match->world.tick;
        scene_update(scene, &(SceneMoment){.followed = WATCHED,
                                           .player_time = time,
                                           .confirmed_time = time,
                                           .seconds = 1.0f / TICKS_PER_SECOND,
                                           .pace = 1});
        if (playback.position % (TICKS / 8) != 0 || !scene->poses[WATCHED].alive) {
            continue;
        }
        renderer_draw(renderer, scene, &gl->target);
        uint8_t *colours = target_read(&gl->target);
        if (pale) {
            for (int i = 0; i < 4 * gl->target.width * gl->target.height; i++) {
                colours[i] = (uint8_t)(170 + colours[i] / 3);
            }
        }
        surface_view_draw_cell_numbers(&renderer->surface, &renderer->resources, scene,
                                       &gl->target);
        uint8_t *numbers = target_read(&gl->target);
        contrast_count(counts, scene,
                       (FramePixels){colours, numbers, gl->target.width, gl->target.height});
        free(colours);
        free(numbers);
    }
    renderer_destroy(renderer);
    scene_destroy(scene);
    playback_free(&playback);
    return FIFTH_PERCENTILE(counts);
}

TEST(snakes_stand_out_from_the_floor_and_the_measure_notices_when_they_do_not) {
    static const char *const MAPS[] = {"plane", "sphere", "torus", "klein", "projective"};
    OffscreenGl gl;
    open_at_low_quality(&gl);
    for (int i = 0; i < COUNT_OF(MAPS); i++) {
        int tenths = contrast_on(&gl, MAPS[i], MODE_TERRITORY, false);
        print_message("%s: a contrast of %d tenths\n", MAPS[i], tenths);
        assert_at_most(3 * CONTRAST_STEPS, tenths);
    }
    assert_in_range(contrast_on(&gl, "torus", MODE_ARENA, true), CONTRAST_STEPS,
                    2 * CONTRAST_STEPS);
    close_offscreen_gl(&gl);
}

RUN_TESTS(
    cmocka_unit_test(snakes_stand_out_from_the_floor_and_the_measure_notices_when_they_do_not),
    cmocka_unit_test(eight_cells_ahead_and_nearly_all_round_are_seen),
    cmocka_unit_test(on_a_small_map_nothing_comes_between_the_camera_and_the_head),
    cmocka_unit_test(the_measure_notices_a_floor_that_curls_away))
