// Advice in a quest, against searches that start afresh.
#include "ai/advice.h"
#include "support/fixtures.h"

enum { PLENTY = 16 << 20 };

static Advice advise(Adviser *adviser, const MoveList *played, int *slices) {
    Advice advice = {0};
    for (*slices = 0; advice.kind == ADVICE_PENDING; ++*slices) {
        advice = adviser_run(adviser, played, 50);
    }
    return advice;
}

static Solution search_after(const Space *space, const MoveList *played, int count) {
    Solver *solver = solver_create(space, &(MoveList){played->items, count}, PLENTY);
    solver_run(solver, INT32_MAX);
    Solution solution = solver_finish(solver);
    free(solution.moves.items);
    return solution;
}

static Space *small_room(void) {
    return space_from_text("kind = quest\nlength = 1\npull = no\n[tiles]\n"
                           ".....\n.@b..\n.o...\n.....\n");
}

TEST(advice_agrees_with_a_fresh_search_wherever_the_player_wanders) {
    Space *space = small_room();
    Adviser *adviser = adviser_create(&space->map, PLENTY);
    Match match;
    match_init(&match, space, 0);
    Quest *quest = &match.quest;
    Random random = {.state = 5};
    int most_undone = 0;
    int moves_advised = 0;
    for (int step = 0; step < 600; step++) {
        quest_move(quest, &match.world, (Move){.side = (uint8_t)random_below(&random, 4)});
        if (quest->board.won || random_below(&random, 12) == 0) {
            quest_undo(quest, &match.world, 1 + random_below(&random, 20));
        }
        // The player often moves on before a search has ended.
        if (random_below(&random, 3) > 0) {
            adviser_run(adviser, &quest->moves, 2);
            continue;
        }
        int count = quest->moves.count;
        Advice advice = advise(adviser, &quest->moves, &(int){0});
        Solution fresh = search_after(space, &quest->moves, count);
        assert_false(advice.is_rough);
        if (fresh.verdict == SOLVED) {
            assert_int_equal(advice.kind, ADVICE_MOVE);
            assert_int_equal(advice.moves, fresh.moves.count);
            moves_advised++;
        } else {
            assert_int_equal(advice.kind, ADVICE_UNDO);
            int border = count - advice.moves;
            assert_int_equal(search_after(space, &quest->moves, border).verdict, SOLVED);
            assert_int_equal(search_after(space, &quest->moves, border + 1).verdict, UNSOLVABLE);
            most_undone = max_int(most_undone, advice.moves);
        }
    }
    assert_true(most_undone > 10 && moves_advised > 20);
    match_free(&match);
    adviser_destroy(adviser);
    space_destroy(space);
}

TEST(following_the_advice_wins_in_par_with_one_search) {
    static const char *const QUESTS[] = {"tow-rope", "hand-over", "three-folds"};
    for (int i = 0; i < COUNT_OF(QUESTS); i++) {
        Space *space = stock_space(QUESTS[i]);
        Adviser *adviser = adviser_create(&space->map, PLENTY);
        Match match;
        match_init(&match, space, 0);
        while (!match.quest.board.won) {
            int slices = 0;
            Advice advice = advise(adviser, &match.quest.moves, &slices);
            assert_int_equal(slices > 1, match.quest.moves.count == 0);
            assert_true(quest_move(&match.quest, &match.world, advice.move));
        }
        assert_int_equal(match.quest.moves.count, space->map.par);
        match_free(&match);
        adviser_destroy(adviser);
        space_destroy(space);
    }
}

static Advice advice_after(Space *space, const char *letters, size_t most_bytes) {
    MoveList played = {0};
    assert_true(moves_parse(letters, &played, &(Error){0}));
    Adviser *adviser = adviser_create(&space->map, most_bytes);
    space_destroy(space);
    Advice advice = advise(adviser, &played, &(int){0});
    adviser_destroy(adviser);
    free(played.items);
    return advice;
}

TEST(it_says_what_it_could_not_find_out) {
    assert_int_equal(advice_after(small_room(), "", 200).kind, ADVICE_UNKNOWN);
    // A box on an edge is lost, which takes few positions to see. Any other search needs more.
    Advice advice = advice_after(small_room(), "WEEE", 500);
    assert_int_equal(advice.kind, ADVICE_UNDO);
    assert_int_equal(advice.moves, 4);
    assert_true(advice.is_rough);
    Space *walled = space_from_text("kind = quest\n[tiles]\n@.x.\n..xg\n..x.\n..x.\n");
    assert_int_equal(advice_after(walled, "SS", PLENTY).kind, ADVICE_HOPELESS);
}

RUN_TESTS(cmocka_unit_test(advice_agrees_with_a_fresh_search_wherever_the_player_wanders),
          cmocka_unit_test(following_the_advice_wins_in_par_with_one_search),
          cmocka_unit_test(it_says_what_it_could_not_find_out))
