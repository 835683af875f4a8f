// Eating, hands and cutting in quests.
#include "rules/quest.h"
#include "support/fixtures.h"
#include "system/text.h"

typedef struct {
    Space *space;
    World world;
    Quest quest;
} Attempt;

static void start(Attempt *attempt, const char *map) {
    attempt->space = space_from_text(text_of("kind = quest\n%s", map).text);
    world_init(&attempt->world, attempt->space, QUEST_MOST_SNAKES);
    quest_init(&attempt->quest, &attempt->world);
}

static void finish(Attempt *attempt) {
    quest_free(&attempt->quest);
    world_free(&attempt->world);
    space_destroy(attempt->space);
}

// This plays each move that happens, and returns why the last did not.
static Refusal play(Attempt *attempt, const char *letters) {
    MoveList moves = {0};
    MovePlan plan = {0};
    assert_true(moves_parse(letters, &moves, &(Error){0}));
    for (int i = 0; i < moves.count; i++) {
        board_plan(&attempt->quest.board, &attempt->world, moves.items[i], &plan);
        assert_int_equal(quest_move(&attempt->quest, &attempt->world, moves.items[i]),
                         plan.refusal == REFUSAL_NONE);
    }
    free(moves.items);
    return plan.refusal;
}

// A head is @ and a body is s. Rows end in a slash, and the first snake's length follows them.
static Text picture(const Attempt *attempt) {
    const World *world = &attempt->world;
    const Map *map = &attempt->space->map;
    Text text = {0};
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        int snake = world_occupant(world, cell);
        char letter = '.';
        if (snake != SNAKE_NONE) {
            letter = snake_head(&world->snakes[snake]).cell == cell ? '@' : 's';
        } else if (world_has_food(world, cell)) {
            letter = "*<>"[world_item_kind(world, cell)];
        } else if (board_has_crate(&attempt->quest.board, cell)) {
            letter = 'b';
        }
        text_append(&text, "%c%s", letter, map_x(map, cell) == map->width - 1 ? "/" : "");
    }
    text_append(&text, "%d%s", snake_length(&world->snakes[0]),
                attempt->quest.board.won ? " won" : "");
    return text;
}

#define SHORT "length = 1\n[tiles]\n"
#define KLEIN "topology = klein\n" SHORT
#define CUTTING "topology = torus\ncutting = yes\n"

static const struct {
    const char *about;
    const char *map;
    const char *moves;
    const char *after;
    Refusal refusal;
} CASES[] = {
    {"the tail stays", SHORT "@*.\n...\n..g", "E", "s@./.../.../2"},
    {"a coil stays too", "length = 3\n[tiles]\n@*.\n...\n..g", "E", "s@./.../.../4"},
    {"eating does not pull", SHORT "b@*\n...\n..g", "e", "bs@/.../.../2"},
    {"food stops a box", SHORT "@b*\n...\n..g", "E", "@b*/.../.../1", REFUSAL_STUCK_BOX},
    {"a goal waits for the food", SHORT "@g*\n...\n...", "E", ".@*/.../.../1"},
    {"and then wins", SHORT "@g*\n...\n...", "EESWN", ".@./.s./.../2 won"},
    {"targets wait for the food", SHORT "@bo\n.*.\n...", "E", ".@b/.*./.../1"},
    {"and the last bite wins", SHORT "@bo\n.*.\n...", "ES", ".sb/.@./.../2 won"},
    {"any head on a goal wins", SHORT "@g.\n@*.\n...", "E2E", ".@./s@./.../1 won"},
    {"a snake starts plain", KLEIN "@>.\n<..\n..g", "E", "s@./<../.../2"},
    {"the other hand is a wall", KLEIN "@>.\n<..\n..g", "S", "@>./<../.../1", REFUSAL_OTHER_HAND},
    {"the hand is the one after the link", KLEIN "@..\n.g.\n..<", "W", "s../.../..@/2"},
    {"in both directions", KLEIN "@..\n.g.\n..>", "W", "@../.../..>/1", REFUSAL_OTHER_HAND},
    {"a fold cuts at the seam", CUTTING "length = 4\n[tiles]\n.@.F.\n.....\n..g..", "WWW",
     "**.@s/...../...../2"},
    {"a coil that is cut off is one food", CUTTING "length = 9\n[tiles]\n@..F.\n.....\n..g..", "WW",
     "*..@s/...../...../2"},
    {"the head alone may be left", CUTTING "length = 3\n[tiles]\n.@..F\n.....\n..g..", "WW",
     "**..@/...../...../1"},
    {"a link that stays is not cut", CUTTING "length = 3\n[tiles]\n@..\n..g\nK..", "N",
     "s../.../@../3"},
    {"a link that only mirrors is cut", CUTTING "length = 3\n[tiles]\n..g\n@.K\n...", "W",
     ".../*.@/.../1"},
    {"every snake is cut", CUTTING "length = 2\n[tiles]\n@..\n@F.\n..g", "W2E", "*.@/s@./.../1"},
    {"a cut comes after the pull", CUTTING "length = 2\n[tiles]\n.@b.F\n.....\n..g..", "Ww",
     "*b..@/...../...../1"},
    {"without the key nothing is cut", "topology = torus\nlength = 3\n[tiles]\n.@..F\n.....\n..g..",
     "WW", "ss..@/...../...../3"},
};

TEST(each_rule_holds) {
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Attempt attempt;
        start(&attempt, CASES[i].map);
        Refusal refusal = play(&attempt, CASES[i].moves);
        Text after = picture(&attempt);
        if (strcmp(after.text, CASES[i].after) != 0 || refusal != CASES[i].refusal) {
            fail_msg("%s: %s, refusal %d", CASES[i].about, after.text, refusal);
        }
        finish(&attempt);
    }
}

TEST(undoing_puts_back_food_and_length) {
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Attempt attempt;
        start(&attempt, CASES[i].map);
        Text before = picture(&attempt);
        uint64_t hash = world_hash(&attempt.world);
        play(&attempt, CASES[i].moves);
        while (attempt.quest.moves.count > 0) {
            quest_rewind(&attempt.quest, &attempt.world, REWIND_ONE_MOVE);
        }
        assert_string_equal(picture(&attempt).text, before.text);
        assert_int_equal(world_hash(&attempt.world), hash);
        finish(&attempt);
    }
}

TEST(a_plan_counts_a_coil_in_the_length_that_is_cut) {
    Attempt attempt;
    start(&attempt, CUTTING "length = 9\n[tiles]\n@...F\n.....\n..g..");
    MovePlan plan;
    board_plan(&attempt.quest.board, &attempt.world, (Move){.side = SIDE_WEST}, &plan);
    assert_int_equal(plan.cells_cut[0], 1);
    assert_int_equal(plan.length_cut, 8);
    finish(&attempt);
}

TEST(a_checkpoint_keeps_what_was_eaten_and_shed) {
    Attempt attempt;
    start(&attempt, CUTTING "length = 2\n[tiles]\n*@.F.\n...c.\n..g..");
    play(&attempt, "WWWS");
    Text saved = picture(&attempt);
    assert_string_equal(saved.text, "*..s./...@./...../2");
    play(&attempt, "WWWN");
    assert_int_equal(attempt.world.food_count, 0);
    quest_rewind(&attempt.quest, &attempt.world, REWIND_TO_CHECKPOINT);
    assert_string_equal(picture(&attempt).text, saved.text);
    finish(&attempt);
}

RUN_TESTS(cmocka_unit_test(each_rule_holds), cmocka_unit_test(undoing_puts_back_food_and_length),
          cmocka_unit_test(a_plan_counts_a_coil_in_the_length_that_is_cut),
          cmocka_unit_test(a_checkpoint_keeps_what_was_eaten_and_shed))
