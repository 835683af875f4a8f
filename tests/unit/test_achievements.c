// The achievements that take too long to earn in a simulated game.
#include "rules/achievement_watch.h"
#include "support/fixtures.h"

static AchievementSet take_step(Match *match, AchievementWatch *watch) {
    match_play_tick(match);
    match_play_tick(match);
    assert_int_equal(match->world.steps[0].death, DEATH_NONE);
    return achievement_watch_step(watch, &match->world, &match->world.steps[0]);
}

TEST(the_grand_tour_needs_all_five_surfaces) {
    Space *space = open_space(TOPOLOGY_PLANE, 20, 20, "");
    Match match;
    match_init(&match, space, 1);
    add_snake(&match, 0, map_cell(&space->map, 2, 2), SIDE_EAST);
    AchievementWatch watch = {0};
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        match.world.fold = fold_long_past((Topology)topology);
        assert_int_equal(take_step(&match, &watch), (topology == TOPOLOGY_COUNT - 1)
                                                        << ACHIEVEMENT_ALL_SURFACES);
    }
    match_free(&match);
    space_destroy(space);
}

TEST(a_length_of_twenty_counts_in_a_cave_or_a_curved_arena) {
    static const struct {
        const char *map;
        AchievementSet achievements;
    } CASES[] = {
        {"cavern", 1 << ACHIEVEMENT_CAVE}, {"cube", 1 << ACHIEVEMENT_CURVED}, {"plane", 0}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Space *space = stock_space(CASES[i].map);
        Match match;
        match_init(&match, space, 1);
        Cell cell = 0;
        while (memcmp(&space->map.tiles[cell], (uint8_t[4]){TILE_FLOOR}, 4) != 0) {
            cell++;
        }
        add_snake(&match, 0, cell, SIDE_EAST);
        AchievementWatch watch = {0};
        for (int length = 19; length <= 20; length++) {
            match.world.snakes[0].doubled += length - snake_length(&match.world.snakes[0]);
            assert_int_equal(take_step(&match, &watch), length == 20 ? CASES[i].achievements : 0);
        }
        match_free(&match);
        space_destroy(space);
    }
}

TEST(a_catch_counts_only_while_the_catcher_is_mirrored) {
    for (int mirrored = 0; mirrored <= 1; mirrored++) {
        Space *space = open_space(mirrored ? TOPOLOGY_KLEIN : TOPOLOGY_TORUS, 9, 9, "");
        Match match;
        match_init(&match, space, 2);
        add_snake(&match, 0, map_cell(&space->map, 8, 4), SIDE_EAST);
        add_snake(&match, 1, map_cell(&space->map, 0, 2), SIDE_SOUTH);
        for (int tick = 0; tick < 2 * TICKS_PER_STEP; tick++) {
            match_play_tick(&match);
        }
        const Step *victim = &match.world.steps[1];
        assert_int_equal(victim->killer, 0);
        assert_int_equal(achievements_of_killer(&match.world, victim),
                         mirrored << ACHIEVEMENT_MIRRORED_CATCH);
        match_free(&match);
        space_destroy(space);
    }
}

RUN_TESTS(cmocka_unit_test(the_grand_tour_needs_all_five_surfaces),
          cmocka_unit_test(a_length_of_twenty_counts_in_a_cave_or_a_curved_arena),
          cmocka_unit_test(a_catch_counts_only_while_the_catcher_is_mirrored))
