// Each player's share of the land, during a round and after it.
#include "rules/land.h"
#include "support/fixtures.h"
#include "ui/shares.h"

static void apply(Match *match, Shares *shares, Event event) {
    assert_true(match_apply_event(match, &event));
    shares_note_tick(shares, match);
}

TEST(the_last_shares_are_kept_for_the_results_and_forgotten_for_the_next_round) {
    Space *space = open_space(TOPOLOGY_PLANE, 20, 20, "");
    Match match;
    match_init(&match, space, 2);
    match_set_mode(&match, MODE_TERRITORY, (MatchOptions){0});
    Shares shares = {0};
    shares_note_snapshot(&shares, &match);
    assert_false(shares_are_known(&shares));
    apply(&match, &shares, (Event){EVENT_ROUND_START, 0, .ticks = 100});
    apply(&match, &shares, (Event){EVENT_JOIN, 0, .join = {{"Ada"}}});
    apply(&match, &shares, (Event){EVENT_JOIN, 1, .join = {{"Bo"}}});
    for (Cell cell = 0; cell < 110; cell++) {
        land_give(&match.world, cell, cell < 100 ? 0 : 1);
    }
    shares_note_tick(&shares, &match);
    apply(&match, &shares, (Event){EVENT_ROUND_END, 0, .ticks = 100});
    assert_int_equal(match.world.land->holdings[0].count, 0);
    assert_true(shares.is_painted);
    assert_string_equal(shares_of_side(&shares, &match, 0).text, "25%");

    // The next map has no paint to save.
    shares_note_snapshot(&shares, &match);
    assert_false(shares.is_painted);
    assert_string_equal(shares_of_side(&shares, &match, 1).text, "2.5%");
    match.world.teams[0] = match.world.teams[1] = 1;
    assert_string_equal(shares_of_side(&shares, &match, 1).text, "28%");
    match.world.teams[0] = match.world.teams[1] = 0;

    apply(&match, &shares, (Event){EVENT_ROUND_START, 0, .ticks = 100});
    assert_string_equal(shares_of_side(&shares, &match, 0).text, "0%");
    // A replay that jumps into the break has not seen how the round ended.
    assert_true(match_apply_event(&match, &(Event){EVENT_ROUND_END, 0, .ticks = 100}));
    shares_note_snapshot(&shares, &match);
    assert_false(shares_are_known(&shares));
    match_free(&match);
    space_destroy(space);
}

RUN_TESTS(
    cmocka_unit_test(the_last_shares_are_kept_for_the_results_and_forgotten_for_the_next_round))
