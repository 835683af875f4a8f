// A capture sweeps outwards from the head, and ends as the match has it.
#include "scene/land_paint.h"
#include "scene/palette.h"
#include "support/fixtures.h"

enum { SIDE = 40 };

// White is 1, and a stronger wash is less.
static float lightness_at(const LandPaint *paint, Cell cell) {
    const uint8_t *colour = paint->texels[cell].colour;
    return relative_luminance(scale3(v3(colour[0], colour[1], colour[2]), 1.0f / 255));
}

static bool is_bare(const LandPaint *paint, Cell cell) {
    const uint8_t *bare = paint->looks[0].colour;
    return memcmp(paint->texels[cell].colour, bare, sizeof paint->looks[0].colour) == 0;
}

TEST(a_capture_shows_near_the_head_first_and_is_darker_than_rivals_land) {
    Space *space = open_space(TOPOLOGY_PLANE, SIDE, SIDE, "");
    Match match;
    match_init(&match, space, 3);
    match_set_mode(&match, MODE_TERRITORY, (MatchOptions){0});
    for (int seat = 0; seat < 3; seat++) {
        add_snake(&match, seat, seat * SIDE, SIDE_EAST);
        match.players[seat].profile.colour = seat;
    }
    match.playing = true;
    LandPaint paint;
    land_paint_init(&paint, &match.world);
    land_paint_note_snapshot(&paint, &match.world);
    land_paint_update(&paint, &match, 0, 0);
    assert_at_most(1.2f * lightness_at(&paint, 0), lightness_at(&paint, SIDE));
    assert_false(is_bare(&paint, SIDE));

    for (Cell cell = 1; cell < SIDE; cell++) {
        land_give(&match.world, cell, 0);
    }
    land_paint_note_tick(&paint, &match.world, 0);
    int shown = 1;
    int frames_with_more = 0;
    for (int frame = 0; frame < 60; frame++) {
        land_paint_update(&paint, &match, 0, 1 / 30.0f);
        int before = shown;
        while (shown < SIDE && !is_bare(&paint, shown)) {
            shown++;
        }
        for (Cell cell = shown; cell < SIDE; cell++) {
            assert_true(is_bare(&paint, cell));
        }
        if (shown > before) {
            frames_with_more++;
        }
    }
    assert_int_equal(shown, SIDE);
    assert_at_most(15, frames_with_more);
    assert_int_equal(paint.changing.count, 0);
    land_paint_free(&paint);
    match_free(&match);
    space_destroy(space);
}

TEST(a_loop_that_takes_nothing_sends_a_wave_that_dies_away) {
    Space *space = open_space(TOPOLOGY_TORUS, SIDE, SIDE, "");
    Match match;
    match_init(&match, space, 1);
    match_set_mode(&match, MODE_TERRITORY, (MatchOptions){0});
    add_snake(&match, 0, 0, SIDE_EAST);
    LandPaint paint;
    land_paint_init(&paint, &match.world);
    land_paint_note_snapshot(&paint, &match.world);
    land_paint_update(&paint, &match, 0, 0);
    match.world.land->captures[0] = (Capture){.kind = LOOP_NOT_SEPARATING};
    match.world.land->capture_count = 1;
    land_paint_note_tick(&paint, &match.world, 0);
    assert_at_most(SIDE * SIDE / 2.0, paint.changing.count);
    assert_true(paint.due[3] < paint.due[10]);
    assert_near(paint.due[SIDE - 10], paint.due[10], 1e-6);
    for (int frame = 0; frame < 100; frame++) {
        land_paint_update(&paint, &match, 0, 0.1f);
    }
    assert_int_equal(paint.changing.count, 0);
    assert_true(is_bare(&paint, 10));
    land_paint_free(&paint);
    match_free(&match);
    space_destroy(space);
}

RUN_TESTS(cmocka_unit_test(a_capture_shows_near_the_head_first_and_is_darker_than_rivals_land),
          cmocka_unit_test(a_loop_that_takes_nothing_sends_a_wave_that_dies_away))
