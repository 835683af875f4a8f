// The solver and the survey agree with playing every sequence of moves through the game's own code.
#include "ai/spare_parts.h"
#include "ai/survey.h"
#include "support/fixtures.h"
#include "support/solving.h"
#include "system/text.h"

enum { MEMORY = 64 << 20, DEEPEST_TRY = 5 };

static Space *random_quest(Random *random) {
    static const char TILES[] = "........xx**<>bboFTKPSd";
    char tiles[] = "....\n....\n....\n....";
    for (char *tile = tiles; *tile; tile++) {
        if (*tile == '.' && random_below(random, 2)) {
            *tile = TILES[random_below(random, (int)strlen(TILES))];
        }
    }
    tiles[0] = '@';
    tiles[7] = random_below(random, 3) ? 'g' : 'b';
    tiles[12] = 'o';
    tiles[15] = random_below(random, 4) ? '.' : '@';
    int topology = random_below(random, TOPOLOGY_COUNT);
    int length = 1 + random_below(random, 4);
    const char *cutting = random_below(random, 2) ? "yes" : "no";
    const char *portal = random_below(random, 4) ? "" : "portal = 1,0 S 3,2 E mirror\n";
    return space_from_text(text_of("kind = quest\ntopology = %s\nlength = %d\ncutting = %s\n%s"
                                   "[tiles]\n%s",
                                   TOPOLOGY_NAMES[topology], length, cutting, portal, tiles)
                               .text);
}

// This counts the ways to win in exactly this many more moves.
// NOLINTNEXTLINE(misc-no-recursion): it goes DEEPEST_TRY deep at most.
static int count_wins(Quest *quest, World *world, int moves) {
    if (moves == 0) {
        return quest->board.won ? 1 : 0;
    }
    int wins = 0;
    for (int choice = 0; choice < quest->board.snake_count * SIDE_COUNT * 2; choice++) {
        Move move = {(uint8_t)(choice / 8), (uint8_t)(choice % 4), choice / 4 % 2};
        MovePlan plan;
        board_plan(&quest->board, world, move, &plan);
        if ((!move.grab || plan.pull.from != CELL_NONE) && quest_move(quest, world, move)) {
            wins += count_wins(quest, world, moves - 1);
            quest_rewind(quest, world, REWIND_ONE_MOVE);
        }
    }
    return wins;
}

static void check_rest_of_solution(const Space *space, const Solution *solution) {
    MoveList played = solution->moves;
    played.count /= 2;
    Solver *solver = solver_create(space, &played, MEMORY);
    Verdict verdict = SEARCHING;
    while (verdict == SEARCHING) {
        verdict = solver_run(solver, 3);
    }
    Solution rest = solver_finish(solver);
    assert_int_equal(rest.verdict, SOLVED);
    assert_int_equal(played.count + rest.moves.count, solution->moves.count);
    free(rest.moves.items);
}

TEST(solutions_win_and_nothing_shorter_does) {
    Random random = {26};
    int solved = 0;
    int counted = 0;
    for (int i = 0; i < 150; i++) {
        Space *space = random_quest(&random);
        Survey survey = survey_quest(space, 1 << 19);
        if (survey.verdict == SOLVED) {
            World world;
            Quest quest;
            world_init(&world, space, QUEST_MOST_SNAKES);
            quest_init(&quest, &world);
            int moves = min_int(survey.par, DEEPEST_TRY);
            assert_int_equal(count_wins(&quest, &world, moves - 1), 0);
            assert_int_equal(count_wins(&quest, &world, moves),
                             moves == survey.par ? survey.shortest_solutions : 0);
            Solution solution = solve_fully(space);
            assert_int_equal(solution.moves.count, survey.par);
            assert_true(quest_replay(&quest, &world, &solution.moves) && quest.board.won);
            check_rest_of_solution(space, &solution);
            solved++;
            counted += moves == survey.par ? 1 : 0;
            free(solution.moves.items);
            quest_free(&quest);
            world_free(&world);
        }
        space_destroy(space);
    }
    assert_at_most(30, solved);
    assert_at_most(5, counted);
}

// With this many boxes, a position has several words, and some boxes lie across two.
TEST(a_large_position_is_packed_whole) {
    Space *space = space_from_text("kind = quest\nlength = 2\npull = no\n[tiles]\n"
                                   "@*b.o.\nxxxxxx\n%%%%%%\n%%%%%%\n%%%%%%\n%%%%%%\n");
    Solution solution = solve_fully(space);
    assert_int_equal(solution.moves.count, 3);
    free(solution.moves.items);
    space_destroy(space);
}

TEST(a_survey_counts_lost_positions) {
    Space *space = space_from_text("kind = quest\nlength = 1\n[tiles]\n*@.*\nxxx.\nxxxg");
    assert_int_equal(survey_quest(space, MEMORY).verdict, UNSOLVABLE);
    space_destroy(space);
    // Going west first traps the head at the end of the row.
    space = space_from_text("kind = quest\nlength = 2\n[tiles]\n..@*g\nxxxxx\nxxxxx");
    Survey survey = survey_quest(space, MEMORY);
    assert_int_equal(survey.positions, 4);
    assert_int_equal(survey.lost_positions, 2);
    assert_int_equal(survey_quest(space, 16).verdict, GAVE_UP);
    space_destroy(space);
}

TEST(each_kind_of_spare_part_is_found) {
    Space *space = space_from_text("kind = quest\ntopology = torus\ncutting = yes\n"
                                   "portal = 0,2 N 3,2 N\n[tiles]\n@>g..\n...b.\n.K...\n.....");
    SpareParts spare = spare_parts_find(&space->map, 2, MEMORY);
    static const PartKind KINDS[] = {PART_FOOD,    PART_BOX,   PART_TRIGGER, PART_PORTAL,
                                     PART_CUTTING, PART_HANDS, PART_SURFACE};
    assert_int_equal(spare.count, COUNT_OF(KINDS));
    for (int i = 0; i < spare.count; i++) {
        assert_int_equal(spare.parts[i].kind, KINDS[i]);
    }
    free(spare.parts);
    space_destroy(space);
    space = space_from_text("kind = quest\n[tiles]\n@g.\n.*.\n...");
    spare = spare_parts_find(&space->map, 3, MEMORY);
    assert_int_equal(spare.count, 0);
    space_destroy(space);
}

RUN_TESTS(cmocka_unit_test(solutions_win_and_nothing_shorter_does),
          cmocka_unit_test(a_large_position_is_packed_whole),
          cmocka_unit_test(a_survey_counts_lost_positions),
          cmocka_unit_test(each_kind_of_spare_part_is_found))
