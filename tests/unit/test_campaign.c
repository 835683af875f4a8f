// Every stock quest can be won in par, and not without the idea that it is built round.
#include "ai/spare_parts.h"
#include "ai/survey.h"
#include "mapfile/campaign.h"
#include "mapfile/map_load.h"
#include "support/fixtures.h"
#include "support/solving.h"

#include <glob.h>

static Campaign stock_campaign(void) {
    Campaign campaign;
    Error error;
    assert_true(campaign_load(&campaign, &error));
    return campaign;
}

static Map stock_map(const char *id) {
    Map map;
    Error error;
    assert_true(map_load(id, &map, NULL, &error));
    return map;
}

// Takes over the map.
static void assert_unwinnable(Map *map, const char *handicap) {
    Space *space = space_create(map);
    Solution solution = solve_fully(space);
    if (solution.verdict != UNSOLVABLE) {
        fail_msg("%s can be won %s", space->map.name, handicap);
    }
    free(solution.moves.items);
    space_destroy(space);
}

// `kept` has a bit for each topology. Returns how many triggers went.
static int remove_triggers(Map *map, unsigned kept) {
    int removed = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (tile_is_trigger(map->tiles[cell]) &&
            !(kept >> trigger_topology(map->tiles[cell]) & 1)) {
            map->tiles[cell] = TILE_FLOOR;
            removed++;
        }
    }
    return removed;
}

TEST(the_campaign_lists_every_stock_quest_once) {
    Campaign campaign = stock_campaign();
    glob_t files;
    assert_int_equal(
        glob(path_of("%s/*.map", map_stock_directory(MAP_QUEST).text).text, 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, campaign.count);
    assert_at_most(72, campaign.count);
    for (size_t file = 0; file < files.gl_pathc; file++) {
        int listed = 0;
        for (int i = 0; i < campaign.count; i++) {
            if (strcmp(campaign.entries[i].id, path_stem(files.gl_pathv[file]).text) == 0 &&
                campaign.entries[i].chapter[0]) {
                listed++;
            }
        }
        assert_int_equal(listed, 1);
    }
    globfree(&files);
}

TEST(par_is_the_fewest_moves) {
    Campaign campaign = stock_campaign();
    for (int i = 0; i < campaign.count; i++) {
        Space *space = stock_space(campaign.entries[i].id);
        Solution solution = solve_fully(space);
        if (solution.verdict != SOLVED || solution.moves.count != space->map.par) {
            fail_msg("%s has par %d, and takes %d", space->map.name, space->map.par,
                     solution.moves.count);
        }
        assert_true(space->map.hint[0]);
        free(solution.moves.items);
        space_destroy(space);
    }
}

// The other quests teach the surfaces, and may have scenery.
static bool is_a_puzzle(const Map *map) {
    return map_has_tile(map, TILE_FOOD) || map_has_handed_food(map) || map->cutting;
}

TEST(no_puzzle_has_a_spare_part_and_the_long_ones_have_traps) {
    enum { MEMORY = 64 << 20 };
    Campaign campaign = stock_campaign();
    int long_ones = 0;
    int with_cutting = 0;
    int with_hands = 0;
    for (int i = 0; i < campaign.count; i++) {
        Space *space = stock_space(campaign.entries[i].id);
        const Map *map = &space->map;
        if (is_a_puzzle(map)) {
            SpareParts spare = spare_parts_find(map, map->par, MEMORY);
            if (spare.count > 0) {
                fail_msg("%s has %d spare parts", map->name, spare.count);
            }
            assert_at_most(map_floor_count(map), 100);
            if (map->par >= 30) {
                assert_at_most(4, survey_quest(space, MEMORY).traps);
                long_ones++;
            }
            with_cutting += map->cutting ? 1 : 0;
            with_hands += map_has_handed_food(map) ? 1 : 0;
        }
        space_destroy(space);
    }
    assert_at_most(24, long_ones);
    assert_at_most(8, with_cutting);
    assert_at_most(8, with_hands);
}

TEST(no_other_quest_can_be_won_without_its_triggers_or_portals) {
    Campaign campaign = stock_campaign();
    for (int i = 0; i < campaign.count; i++) {
        Map map = stock_map(campaign.entries[i].id);
        if (is_a_puzzle(&map)) {
            map_free(&map);
            continue;
        }
        if (remove_triggers(&map, 0) > 0) {
            assert_unwinnable(&map, "without its triggers");
        } else {
            map_free(&map);
        }
        map = stock_map(campaign.entries[i].id);
        if (map.portal_count > 0) {
            map.portal_count = 0;
            assert_unwinnable(&map, "without its portals");
        } else {
            map_free(&map);
        }
    }
}

TEST(some_need_a_pull_and_one_needs_its_length) {
    static const char *const IDS[] = {"tow-rope", "long-reach"};
    for (int i = 0; i < COUNT_OF(IDS); i++) {
        Map map = stock_map(IDS[i]);
        map.pull = false;
        assert_unwinnable(&map, "without pulling");
    }
    Map map = stock_map("long-reach");
    map.start_length = 3;
    assert_unwinnable(&map, "at length 3");
}

TEST(the_company_chapter_needs_both_snakes) {
    static const char *const IDS[] = {"after-you", "hand-over", "switchboard"};
    for (int i = 0; i < 2 * COUNT_OF(IDS); i++) {
        Map map = stock_map(IDS[i / 2]);
        int spawns = 0;
        for (Cell cell = 0; cell < map_cell_count(&map); cell++) {
            if (map.tiles[cell] == TILE_SPAWN && spawns++ == i % 2) {
                map.tiles[cell] = TILE_FLOOR;
            }
        }
        assert_int_equal(spawns, 2);
        assert_unwinnable(&map, "by one snake");
    }
}

TEST(some_need_three_kinds_of_trigger) {
    static const char *const IDS[] = {"three-folds", "switchboard", "last-fold"};
    for (int i = 0; i < COUNT_OF(IDS); i++) {
        for (unsigned kept = 0; kept < 1U << TOPOLOGY_COUNT; kept++) {
            if (__builtin_popcount(kept) == 2) {
                Map map = stock_map(IDS[i]);
                remove_triggers(&map, kept);
                assert_unwinnable(&map, "with two kinds of trigger");
            }
        }
    }
}

#define NO_PULLS "kind = quest\nlength = 1\npull = no\n[tiles]\n"

// Without pulls, the solver drops each position that has a box where it can reach no target.
TEST(a_box_that_only_a_seam_can_free_is_not_given_up) {
    static const struct {
        const char *map;
        Verdict verdict;
        int moves;
    } QUESTS[] = {{NO_PULLS "@.b.o\n.....\n.....", SOLVED, 3},
                  {NO_PULLS "o.x@b\n..x..\n..x..", UNSOLVABLE, 0},
                  {"topology = torus\n" NO_PULLS ".ox@b\n..x..\n..x..", SOLVED, 2}};
    for (int i = 0; i < COUNT_OF(QUESTS); i++) {
        Space *space = space_from_text(QUESTS[i].map);
        Solution solution = solve_fully(space);
        assert_int_equal(solution.verdict, QUESTS[i].verdict);
        assert_int_equal(solution.moves.count, QUESTS[i].moves);
        free(solution.moves.items);
        space_destroy(space);
    }
}

RUN_TESTS(cmocka_unit_test(the_campaign_lists_every_stock_quest_once),
          cmocka_unit_test(par_is_the_fewest_moves),
          cmocka_unit_test(no_puzzle_has_a_spare_part_and_the_long_ones_have_traps),
          cmocka_unit_test(no_other_quest_can_be_won_without_its_triggers_or_portals),
          cmocka_unit_test(some_need_a_pull_and_one_needs_its_length),
          cmocka_unit_test(the_company_chapter_needs_both_snakes),
          cmocka_unit_test(some_need_three_kinds_of_trigger),
          cmocka_unit_test(a_box_that_only_a_seam_can_free_is_not_given_up))
