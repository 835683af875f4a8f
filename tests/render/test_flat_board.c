// The flat board of a quest, in drawn pixels.
#include "base/alloc.h"
#include "render_support/offscreen_gl.h"
#include "scene_support/quest_scene.h"
#include "ui/flat_board.h"

typedef struct {
    OffscreenGl gl;
    Canvas canvas;
    QuestScene quest;
    uint8_t *before;
    uint8_t *after;
} BoardTest;

// The last picture becomes the one before.
static void draw(BoardTest *test) {
    quest_scene_wait(&test->quest, 0.5f);
    target_bind(&test->gl.target);
    canvas_begin(&test->canvas, PICTURE_WIDTH, PICTURE_HEIGHT);
    flat_board_draw(&test->canvas, test->quest.scene);
    free(test->before);
    test->before = test->after;
    test->after = target_read(&test->gl.target);
}

static BoardTest *open_board(const char *text) {
    BoardTest *test = alloc_zeroed(1, sizeof *test);
    open_offscreen_gl(&test->gl);
    assert_true(canvas_init(&test->canvas, &test->gl.gpu, &(Error){0}));
    test->quest = quest_scene_of(text);
    draw(test);
    return test;
}

static void close_board(BoardTest *test) {
    quest_scene_free(&test->quest);
    canvas_free(&test->canvas);
    close_offscreen_gl(&test->gl);
    free(test->before);
    free(test->after);
    free(test);
}

static void move(BoardTest *test, const char *moves) {
    quest_scene_move(&test->quest, moves);
    draw(test);
}

static bool has_changed(BoardTest *test, int x, int y) {
    Canvas *canvas = &test->canvas;
    BoardFrame frame =
        board_frame_in(canvas, test->quest.scene, (Box){0, 0, canvas->width, canvas->height});
    vec2s corner =
        scale2(board_frame_point(&frame, v2((float)x, (float)y)), canvas->pixels_per_unit);
    int pixels = (int)(frame.cell * canvas->pixels_per_unit);
    for (int row = 0; row < pixels; row++) {
        int first =
            4 * ((PICTURE_HEIGHT - 1 - (int)corner.y - row) * PICTURE_WIDTH + (int)corner.x);
        if (memcmp(test->before + first, test->after + first, 4 * (size_t)pixels) != 0) {
            return true;
        }
    }
    return false;
}

TEST(the_board_keeps_still_as_the_head_crosses_a_seam_of_any_surface) {
    for (int topology = TOPOLOGY_SPHERE; topology < TOPOLOGY_COUNT; topology++) {
        BoardTest *test =
            open_board(text_of("topology = %s\n[tiles]\n..x...\n@..*..\n..b...\n...g..\n",
                               TOPOLOGY_NAMES[topology])
                           .text);
        move(test, "W");
        const Map *map = scene_map(test->quest.scene);
        Cell head = snake_head(&test->quest.match->world.snakes[0]).cell;
        assert_true(has_changed(test, map_x(map, head), map_y(map, head)));
        for (int y = 0; y < map->height; y++) {
            assert_false(has_changed(test, 2, y) || has_changed(test, 3, y));
        }
        close_board(test);
    }
}

TEST(the_far_cell_of_a_seam_is_marked_before_the_move) {
    BoardTest *test = open_board("topology = klein\n[tiles]\n......\n.@....\n......\n..g...\n");
    move(test, "W");
    assert_true(has_changed(test, 5, 2));
    assert_false(has_changed(test, 5, 1));
    close_board(test);
}

TEST(a_goal_and_handed_food_change_their_looks_from_afar) {
    BoardTest *test = open_board("[tiles]\n@.*...\n......\n......\n.....g\n");
    move(test, "E");
    assert_false(has_changed(test, 5, 3));
    move(test, "E");
    assert_true(has_changed(test, 5, 3));
    close_board(test);

    test = open_board("topology = klein\n[tiles]\n..<...\n@.*...\n..>...\n..g...\n");
    move(test, "W");
    assert_true(has_changed(test, 2, 0) && has_changed(test, 2, 2));
    assert_false(has_changed(test, 2, 1));
    close_board(test);
}

TEST(a_preview_of_a_fold_marks_what_it_would_cut_until_the_next_move) {
    BoardTest *test = open_board(
        "topology = torus\nlength = 5\ncutting = yes\n[tiles]\n......\n....@.\n......\n.gS...\n");
    move(test, "EEE");
    Scene *scene = test->quest.scene;
    scene->has_tried_fold = true;
    scene->tried_fold = TOPOLOGY_SPHERE;
    draw(test);
    assert_true(has_changed(test, 4, 1));
    assert_false(has_changed(test, 3, 2));
    move(test, "E");
    assert_false(scene->has_tried_fold);
    close_board(test);
}

RUN_TESTS(cmocka_unit_test(the_board_keeps_still_as_the_head_crosses_a_seam_of_any_surface),
          cmocka_unit_test(the_far_cell_of_a_seam_is_marked_before_the_move),
          cmocka_unit_test(a_goal_and_handed_food_change_their_looks_from_afar),
          cmocka_unit_test(a_preview_of_a_fold_marks_what_it_would_cut_until_the_next_move))
