// What the scene makes of eating, cutting, seams and moves that do not happen.
#include "scene_support/quest_scene.h"

static bool has_cue(const QuestScene *quest, Sound sound) {
    for (int i = 0; i < quest->scene->cue_count; i++) {
        if (quest->scene->cues[i].sound == sound) {
            return true;
        }
    }
    return false;
}

static const Thing *thing_at(const QuestScene *quest, int x, int y) {
    return things_first_in(&quest->scene->things, map_cell(scene_map(quest->scene), x, y));
}

static void assert_drawn_length(const QuestScene *quest, int cells) {
    const SnakePose *pose = &quest->scene->poses[0];
    assert_float_equal((float)(pose->head_at - pose->tail_at - CRAWLING_TAIL_OVERHANG),
                       (float)cells - 1, 0.001f);
}

TEST(the_tail_waits_for_a_meal_and_the_last_one_wakes_the_goal) {
    QuestScene quest = quest_scene_of("length = 2\n[tiles]\n@..*g\n.....\n.....\n");
    quest_scene_move(&quest, "EE");
    quest_scene_wait(&quest, 1);
    assert_drawn_length(&quest, 2);
    assert_false(thing_at(&quest, 4, 0)->active);
    double tail = quest.scene->poses[0].tail_at;

    quest_scene_move(&quest, "E");
    assert_true(has_cue(&quest, SOUND_EAT) && has_cue(&quest, SOUND_CHIME));
    for (int frame = 0; frame < 20; frame++) {
        assert_float_equal((float)quest.scene->poses[0].tail_at, (float)tail, 0.001f);
        quest_scene_wait(&quest, 0.02f);
    }
    assert_drawn_length(&quest, 3);
    assert_true(thing_at(&quest, 4, 0)->active);

    quest_scene_undo(&quest);
    assert_true(has_cue(&quest, SOUND_REWIND));
    assert_false(has_cue(&quest, SOUND_CUT));
    assert_drawn_length(&quest, 2);
    assert_int_equal(thing_at(&quest, 3, 0)->kind, THING_ITEM);
    assert_false(thing_at(&quest, 4, 0)->active);
    quest_scene_free(&quest);
}

TEST(the_cells_that_are_marked_for_a_cut_are_those_that_become_food) {
    QuestScene quest = quest_scene_of(
        "topology = torus\nlength = 5\ncutting = yes\n[tiles]\n.F..@.\n......\n..g...\n");
    quest_scene_move(&quest, "EE");
    quest_scene_wait(&quest, 1);
    const World *world = &quest.match->world;
    MovePlan plan = quest.scene->preview.plans[SIDE_EAST];
    int first_kept = plan_first_kept(&plan, world, 0);
    assert_int_equal(plan.cells_cut[0], 2);
    assert_int_equal(plan.length_cut, 3);
    assert_int_equal((int)quest.scene->poses[0].cut_at, first_kept);
    Cell marked[] = {snake_segment(&world->snakes[0], first_kept - 1).cell,
                     snake_segment(&world->snakes[0], first_kept - 2).cell};

    quest_scene_move(&quest, "E");
    quest_scene_wait(&quest, 1);
    assert_true(has_cue(&quest, SOUND_CUT));
    assert_true(world_has_food(world, marked[0]) && world_has_food(world, marked[1]));
    assert_true(quest.scene->poses[0].cut_at < 0);
    assert_drawn_length(&quest, 2);

    // A replay that seeks, or a game that joins, has only a snapshot.
    quest_rewind(&quest.match->quest, &quest.match->world, REWIND_ONE_MOVE);
    scene_note_snapshot(quest.scene);
    quest_scene_move(&quest, "S");
    quest_scene_wait(&quest, 1);
    assert_false(has_cue(&quest, SOUND_EAT));
    assert_drawn_length(&quest, 4);
    quest_scene_free(&quest);
}

TEST(a_mirroring_seam_changes_which_food_can_be_eaten) {
    QuestScene quest = quest_scene_of("topology = klein\n[tiles]\n@<>.\n.g..\n....\n");
    const MovePlan *west = &quest.scene->preview.plans[SIDE_WEST];
    assert_true(plan_crosses(west, &quest.match->world) && west->head.mirrored);
    assert_false(plan_crosses(&quest.scene->preview.plans[SIDE_SOUTH], &quest.match->world));
    assert_true(!thing_at(&quest, 1, 0)->active && thing_at(&quest, 2, 0)->active);
    quest_scene_move(&quest, "W");
    quest_scene_wait(&quest, 1);
    assert_true(thing_at(&quest, 1, 0)->active && !thing_at(&quest, 2, 0)->active);

    // Only on the flat board is north still at the top.
    Move north = {.side = SIDE_NORTH};
    assert_int_equal(scene_key_of_move(quest.scene, north), SIDE_NORTH);
    quest.view = VIEW_SURFACE;
    quest_scene_wait(&quest, 1);
    assert_int_equal(scene_key_of_move(quest.scene, north), SIDE_SOUTH);
    quest.view = VIEW_FIRST_PERSON;
    quest_scene_wait(&quest, 1);
    assert_int_equal(scene_key_of_move(quest.scene, (Move){.side = SIDE_WEST}), SIDE_NORTH);
    quest_scene_free(&quest);
}

TEST(a_refusal_says_why_until_its_time_is_up_or_the_snake_moves) {
    static const struct {
        const char *moves;
        const char *words;
    } CASES[] = {{"N", "This side is closed"},
                 {"W", "A wall is in the way"},
                 {"S", "An R snake cannot eat L"},
                 {"EW", "Your body is in the way"},
                 {"ES", "There is no floor"},
                 {"EES", "The box is stuck"},
                 {"EEE", "Shut until every target has a box"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        QuestScene quest = quest_scene_of("[tiles]\nx@..dg\n.<_b..\no..x..\n");
        const MovePreview *preview = &quest.scene->preview;
        quest_scene_move(&quest, CASES[i].moves);
        assert_true(has_cue(&quest, SOUND_REFUSAL) && preview->refusal_seconds > 0);
        assert_string_equal(plan_refusal_words(&preview->refused, &quest.match->world),
                            CASES[i].words);
        quest_scene_wait(&quest, REFUSAL_SECONDS);
        assert_true(preview->refusal_seconds == 0);
        quest_scene_free(&quest);
    }
    QuestScene quest = quest_scene_of("[tiles]\n@..g\n....\n....\n");
    quest_scene_move(&quest, "W");
    quest_scene_move(&quest, "S");
    assert_true(quest.scene->preview.refusal_seconds == 0);
    quest_scene_move(&quest, "WE");
    assert_true(quest.scene->preview.refusal_seconds == 0);
    // A move that could happen is no refusal, whatever a server says.
    assert_false(match_apply_event(
        quest.match, &(Event){.type = EVENT_REFUSED_MOVE, .move = {.side = SIDE_EAST}}));
    quest_scene_free(&quest);
}

TEST(a_snake_in_a_dead_end_is_known_to_be_stuck) {
    QuestScene quest = quest_scene_of("[tiles]\n@.x\n.x.\n..g\n");
    assert_false(move_preview_is_stuck(&quest.scene->preview));
    quest_scene_move(&quest, "E");
    assert_true(move_preview_is_stuck(&quest.scene->preview));
    quest_scene_free(&quest);
}

TEST(each_number_is_on_the_two_ends_of_one_open_way) {
    Space *space = space_from_text("kind = quest\nportal = 1,1 E 4,2 N 1 mirror\n"
                                   "[tiles]\n@.x...\n......\n_.....\n...x.g\n");
    static const int WAYS[TOPOLOGY_COUNT] = {1, 8, 8, 8, 9};
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        Crossings crossings;
        crossings_find(&crossings, space, topology);
        int ends[16] = {0};
        for (Cell cell = 0; cell < map_cell_count(&space->map); cell++) {
            for (int side = 0; side < SIDE_COUNT; side++) {
                int number = crossings.numbers[cell][side];
                assert_in_range(number, 0, WAYS[topology]);
                ends[number]++;
                if (number) {
                    Link link = space_link(space, topology, cell, side);
                    assert_int_equal(crossings.numbers[link.cell][link.entry], number);
                }
            }
        }
        for (int number = 1; number <= WAYS[topology]; number++) {
            assert_int_equal(ends[number], 2);
        }
    }
    space_destroy(space);
}

RUN_TESTS(cmocka_unit_test(the_tail_waits_for_a_meal_and_the_last_one_wakes_the_goal),
          cmocka_unit_test(the_cells_that_are_marked_for_a_cut_are_those_that_become_food),
          cmocka_unit_test(a_mirroring_seam_changes_which_food_can_be_eaten),
          cmocka_unit_test(a_refusal_says_why_until_its_time_is_up_or_the_snake_moves),
          cmocka_unit_test(a_snake_in_a_dead_end_is_known_to_be_stuck),
          cmocka_unit_test(each_number_is_on_the_two_ends_of_one_open_way))
