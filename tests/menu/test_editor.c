// The editor, worked by mouse, finger and keys, with its files and its solver.
#include "app_support/menu_fixture.h"
#include "editor/editor_pages.h"
#include "editor/stage.h"
#include "player_data/kept_maps.h"

#include <sys/stat.h>

#define QUEST_KEYS "# Mine\nkind = quest\ntopology = klein\nview = unfolded\n"
static const char QUEST[] = QUEST_KEYS "[tiles]\n......\n.@.g..\n......\n......\n";

static Editor *editor_of(MenuFixture *fixture) {
    return editor_in(&fixture->screens.main_menu);
}

static MenuFixture *edit_text(const char *text) {
    MenuFixture *fixture = menu_fixture_create();
    write_text(home_path("mine.map"), text);
    assert_true(screen_stack_show_editor(&fixture->screens,
                                         &(MapToEdit){.file = home_path("mine.map")}, &(Error){0}));
    run_frame(fixture);
    return fixture;
}

// Returns the share of the window at which a point of the flat sheet is.
static vec2s place_of(MenuFixture *fixture, float x, float y) {
    SheetFrame frame = stage_flat_frame(editor_of(fixture));
    return glms_vec2_div(sheet_place(&frame, v2(x, y)),
                         v2(frame.canvas->width, frame.canvas->height));
}

static void touch(Uint32 type, int finger, vec2s at) {
    SDL_PushEvent(&(SDL_Event){.tfinger = {type, .fingerId = finger, .x = at.x, .y = at.y}});
}

static void swipe(MenuFixture *fixture, vec2s from, vec2s to) {
    touch(SDL_FINGERDOWN, 0, from);
    touch(SDL_FINGERMOTION, 0, to);
    touch(SDL_FINGERUP, 0, to);
    run_frame(fixture);
}

static void tap_cell(MenuFixture *fixture, float x, float y) {
    swipe(fixture, place_of(fixture, x + 0.5f, y + 0.5f), place_of(fixture, x + 0.5f, y + 0.5f));
}

static void press_key(MenuFixture *fixture, SDL_Scancode key, Uint16 modifiers) {
    SDL_PushEvent(&(SDL_Event){
        .key = {SDL_KEYDOWN, .keysym = {key, SDL_GetKeyFromScancode(key), modifiers}}});
    run_frame(fixture);
}

static void type(MenuFixture *fixture, const char *text) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    SDL_PushEvent(&event);
    run_frame(fixture);
}

static Tile tile_at(MenuFixture *fixture, int x, int y) {
    const Map *map = &editor_of(fixture)->document.map;
    return map->tiles[map_cell(map, x, y)];
}

static bool is_settled(MenuFixture *fixture) {
    const Editor *editor = editor_of(fixture);
    context_poll_storage(&fixture->context);
    return !checker_is_busy(&editor->checker, &editor->document) &&
           map_file_is_saved(&editor->file);
}

// The par follows the verdict by a frame, and is then saved and checked in its turn.
static void wait_until_settled(MenuFixture *fixture) {
    for (int round = 0; round < 2; round++) {
        RUN_FRAMES_UNTIL(fixture, is_settled(fixture));
        run_frame(fixture);
    }
}

TEST(each_step_is_saved_with_the_par_and_undo_gives_back_the_same_file) {
    MenuFixture *fixture = edit_text(QUEST);
    assert_int_equal(chmod(home_path("mine.map").text, 0644), 0);
    wait_until_settled(fixture);
    assert_true(shows(fixture, "It can be won in 2 moves."));
    assert_file_holds(home_path("mine.map"), QUEST);
    tap_cell(fixture, 2, 1);
    wait_until_settled(fixture);
    assert_file_holds(home_path("mine.map"),
                      QUEST_KEYS "par = 4\n[tiles]\n......\n.@xg..\n......\n......\n");
    struct stat status;
    assert_true(stat(home_path("mine.map").text, &status) == 0 && (status.st_mode & 0777) == 0644);
    choose(fixture, "Watch");
    RUN_FRAMES_UNTIL(fixture, editor_of(fixture)->solution->board.won);
    press_key(fixture, SDL_SCANCODE_Z, KMOD_CTRL);
    menu_fixture_destroy(fixture);
    assert_file_holds(home_path("mine.map"), QUEST);
}

TEST(errors_and_warnings_are_marked_and_an_unfinished_map_opens_again) {
    MenuFixture *fixture = edit_text("kind = quest\n[tiles]\n@.x.\n..xg\n..x.\n");
    const Review *review = &editor_of(fixture)->checker.review;
    wait_until_settled(fixture);
    assert_true(shows(fixture, "It cannot be won. A goal is out of reach at 3,1."));
    assert_true(review->marked.count > 0 && review->marked.cells[0] == 7);
    type(fixture, "d");
    tap_cell(fixture, 1, 2);
    wait_until_settled(fixture);
    assert_true(shows(fixture, "A door (d) needs a target (o)."));
    assert_true(review->marked.count == 1 && review->marked.cells[0] == 9);
    press_key(fixture, TRY_KEY, 0);
    assert_null(fixture->screens.game);
    choose(fixture, "Back");
    assert_string_equal(page_title(fixture), "Your maps");
    assert_true(screen_stack_show_editor(
        &fixture->screens, &(MapToEdit){.file = map_file_last_edited()}, &(Error){0}));
    assert_int_equal(tile_at(fixture, 1, 2), TILE_DOOR);
    menu_fixture_destroy(fixture);
}

TEST(a_quest_that_is_already_won_is_not_searched) {
    MenuFixture *fixture = edit_text("kind = quest\n[tiles]\n@.%\n...\n...\n");
    wait_until_shown(fixture, "It is won before the first move.");
    menu_fixture_destroy(fixture);
}

TEST(a_file_that_is_no_map_is_refused_and_left_alone) {
    MenuFixture *fixture = menu_fixture_create();
    write_text(home_path("notes.map"), "Buy milk.\n");
    Error error;
    assert_false(screen_stack_show_editor(&fixture->screens,
                                          &(MapToEdit){.file = home_path("notes.map")}, &error));
    assert_non_null(strstr(error.text, "notes.map:1: expected 'key = value'"));
    menu_fixture_destroy(fixture);
    assert_file_holds(home_path("notes.map"), "Buy milk.\n");
}

TEST(a_change_on_disk_becomes_a_step_and_one_that_crosses_a_stroke_loses_neither) {
    static const char THEIRS[] = "# Theirs\n[tiles]\n=.....\n......\n......\n......\n";
    MenuFixture *fixture = edit_text(QUEST);
    write_text(home_path("mine.map"), THEIRS);
    RUN_FRAMES_UNTIL(fixture, tile_at(fixture, 0, 0) == TILE_GLASS);
    assert_non_null(strstr(fixture->context.toast.message.text, "changed on disk"));
    assert_file_holds(home_path("mine.map"), THEIRS);

    touch(SDL_FINGERDOWN, 0, place_of(fixture, 1.5f, 0.5f));
    run_frame(fixture);
    write_text(home_path("mine.map"), QUEST);
    touch(SDL_FINGERUP, 0, place_of(fixture, 1.5f, 0.5f));
    run_frame(fixture);
    wait_until_settled(fixture);
    assert_file_holds(home_path("mine.map"), QUEST);
    assert_file_holds(path_of("%s/mine.map", kept_maps_folder().text),
                      "# Theirs\n[tiles]\n=x....\n......\n......\n......\n");
    press_key(fixture, SDL_SCANCODE_Z, KMOD_CTRL);
    press_key(fixture, SDL_SCANCODE_Z, KMOD_CTRL);
    assert_int_equal(tile_at(fixture, 1, 1), TILE_SPAWN);
    menu_fixture_destroy(fixture);
}

static int count_own_maps(void) {
    FileList files = kept_maps_list();
    int count = files.count;
    file_list_free(&files);
    return count;
}

TEST(a_new_map_gets_a_file_with_its_first_step_and_is_tried_with_one_key) {
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Make a map");
    choose(fixture, "New map");
    choose(fixture, "Torus");
    choose(fixture, "Arena");
    context_flush_storage(&fixture->context);
    assert_int_equal(count_own_maps(), 0);
    tap_cell(fixture, 3, 3);
    press_key(fixture, SDL_SCANCODE_PAGEUP, 0);
    Editor *editor = editor_of(fixture);
    float zoom = editor->stage.zoom;
    press_key(fixture, TRY_KEY, 0);
    PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->screen.started);
    const Map *played = &play->connection->session->replica->space->map;
    assert_true(played->topology == TOPOLOGY_TORUS &&
                played->tiles[map_cell(played, 3, 3)] == TILE_WALL);
    press_key(fixture, TRY_KEY, 0);
    assert_string_equal(page_title(fixture), "Editor");
    assert_true(editor_of(fixture) == editor && zoom > 1 && editor->stage.zoom == zoom);
    menu_fixture_destroy(fixture);
    assert_int_equal(count_own_maps(), 1);
}

TEST(the_keys_alone_draw_through_a_seam_and_make_a_portal) {
    MenuFixture *fixture = edit_text(QUEST);
    press_key(fixture, SDL_SCANCODE_LEFT, 0);
    type(fixture, "=");
    press_key(fixture, SDL_SCANCODE_LEFT, KMOD_SHIFT);
    assert_true(tile_at(fixture, 0, 0) == TILE_GLASS && tile_at(fixture, 5, 3) == TILE_GLASS);
    static const SDL_Scancode KEYS[] = {SDL_SCANCODE_LEFT,   SDL_SCANCODE_LEFT, SDL_SCANCODE_5,
                                        SDL_SCANCODE_RETURN, SDL_SCANCODE_UP,   SDL_SCANCODE_UP,
                                        SDL_SCANCODE_SPACE,  SDL_SCANCODE_M};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        press_key(fixture, KEYS[i], 0);
    }
    menu_fixture_destroy(fixture);
    Bytes text = {0};
    assert_true(file_read_text(home_path("mine.map").text, 1000, &text, &(Error){0}));
    assert_non_null(strstr((char *)text.data, "portal = 3,3 W 3,2 N 1 mirror\n"));
    bytes_free(&text);
}

TEST(a_pinch_zooms_and_draws_nothing) {
    MenuFixture *fixture = edit_text("[tiles]\n............\n............\n............\n");
    touch(SDL_FINGERDOWN, 0, place_of(fixture, 5.5f, 1.5f));
    touch(SDL_FINGERDOWN, 1, place_of(fixture, 6.5f, 1.5f));
    vec2s apart = place_of(fixture, 9, 1.5f);
    touch(SDL_FINGERMOTION, 1, apart);
    touch(SDL_FINGERUP, 1, apart);
    touch(SDL_FINGERUP, 0, place_of(fixture, 5.5f, 1.5f));
    run_frame(fixture);
    assert_true(editor_of(fixture)->stage.zoom > 1.2f);
    assert_true(editor_of(fixture)->document.step_count == 0 &&
                tile_at(fixture, 5, 1) == TILE_FLOOR);
    menu_fixture_destroy(fixture);
}

TEST(typing_a_formula_is_one_step_and_a_bad_one_is_not_saved) {
    MenuFixture *fixture = edit_text("[tiles]\n..........\n..........\n..........\n..........\n");
    Editor *editor = editor_of(fixture);
    choose(fixture, "Map");
    choose(fixture, "Cave");
    type(fixture, "x");
    type(fixture, " - 8");
    type(fixture, " +");
    wait_until_settled(fixture);
    assert_string_equal(editor->document.map.field, "x - 8");
    assert_int_equal(editor->document.step_count, 1);
    const uint8_t *carved = editor->checker.review.space->map.tiles;
    assert_true(carved[7] == TILE_FLOOR && carved[8] == TILE_WALL);
    assert_int_equal(tile_at(fixture, 8, 0), TILE_FLOOR);
    menu_fixture_destroy(fixture);
}

// Draws one frame, and returns whether that share of the window is as dark as a wall.
static bool shows_wall(MenuFixture *fixture, const Target *target, vec2s at) {
    screen_stack_draw(&fixture->screens, target, clock_now(), 0);
    uint8_t *pixels = target_read(target);
    size_t row = (size_t)((1 - at.y) * (float)target->height);
    bool is_dark =
        pixels[4 * (row * (size_t)target->width + (size_t)(at.x * (float)target->width)) + 1] < 90;
    free(pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return is_dark;
}

static MenuFixture *edit_square(const char *topology, int side) {
    Bytes text = {0};
    bytes_print(&text, "topology = %s\n[tiles]\n", topology);
    for (int y = 0; y < side; y++) {
        memset(bytes_extend(&text, (size_t)side), '.', (size_t)side);
        bytes_print(&text, "\n");
    }
    bytes_put_fixed(&text, 0, 1);
    MenuFixture *fixture = edit_text((const char *)text.data);
    bytes_free(&text);
    return fixture;
}

static Cell cell_on_shape(const Editor *editor, vec2s at) {
    const Map *map = &editor->document.map;
    vec2s share;
    if (!shape_view_pick(&editor->stage.shape, editor->stage.folded, at, &share)) {
        return CELL_NONE;
    }
    return unrolled_cell(map, spot_at(times2(share, v2((float)map->width, (float)map->height))));
}

// Returns a share of the window at which the shape shows one cell, for some pixels all round.
static vec2s place_on_shape(MenuFixture *fixture) {
    const Editor *editor = editor_of(fixture);
    const Stage *stage = &editor->stage;
    const Canvas *canvas = &fixture->context.canvas;
    for (int i = 0; i < 2000; i++) {
        vec2s at =
            add2(box_middle(stage->folded), v2((float)(i % 40 * 3), (float)(i - i % 40) / 10));
        Cell cell = cell_on_shape(editor, at);
        for (int side = 0; side < SIDE_COUNT; side++) {
            if (cell_on_shape(editor, add2(at, scale2(side_vector(side), 6))) != cell) {
                cell = CELL_NONE;
            }
        }
        if (cell != CELL_NONE) {
            return glms_vec2_div(at, v2(canvas->width, canvas->height));
        }
    }
    fail();
    return v2(0, 0);
}

TEST(a_stroke_shows_in_the_next_frame_under_the_finger_on_the_sheet_and_on_each_shape) {
    for (Topology topology = TOPOLOGY_SPHERE; topology <= TOPOLOGY_PROJECTIVE; topology++) {
        MenuFixture *fixture = edit_square(TOPOLOGY_NAMES[topology], 16);
        Target target = target_flat(&fixture->context.gpu, UNIT_IMAGE, 640, 360);
        const vec2s places[] = {place_on_shape(fixture), place_of(fixture, 14.5f, 1.5f)};
        for (int i = 0; i < COUNT_OF(places); i++) {
            assert_false(shows_wall(fixture, &target, places[i]));
            touch(SDL_FINGERDOWN, 0, places[i]);
            run_frame(fixture);
            editor_of(fixture)->cursor.is_shown = false;
            assert_true(shows_wall(fixture, &target, places[i]));
            touch(SDL_FINGERUP, 0, places[i]);
            run_frame(fixture);
            editor_of(fixture)->cursor.is_shown = false;
        }
        target_free(&target);
        menu_fixture_destroy(fixture);
    }
}

TEST(the_largest_map_can_be_drawn_on) {
    MenuFixture *fixture = edit_square("plane", MAP_LARGEST_SIDE);
    Target target = target_flat(&fixture->context.gpu, UNIT_IMAGE, 640, 360);
    choose(fixture, "Rectangle");
    swipe(fixture, place_of(fixture, 100, 100), place_of(fixture, 300, 300));
    editor_of(fixture)->cursor.is_shown = false;
    assert_true(shows_wall(fixture, &target, place_of(fixture, 200, 200)));
    assert_false(shows_wall(fixture, &target, place_of(fixture, 400, 400)));
    target_free(&target);
    menu_fixture_destroy(fixture);
}

RUN_TESTS(
    TEST_AT_HOME(each_step_is_saved_with_the_par_and_undo_gives_back_the_same_file),
    TEST_AT_HOME(errors_and_warnings_are_marked_and_an_unfinished_map_opens_again),
    TEST_AT_HOME(a_quest_that_is_already_won_is_not_searched),
    TEST_AT_HOME(a_file_that_is_no_map_is_refused_and_left_alone),
    TEST_AT_HOME(a_change_on_disk_becomes_a_step_and_one_that_crosses_a_stroke_loses_neither),
    TEST_AT_HOME(a_new_map_gets_a_file_with_its_first_step_and_is_tried_with_one_key),
    TEST_AT_HOME(the_keys_alone_draw_through_a_seam_and_make_a_portal),
    TEST_AT_HOME(a_pinch_zooms_and_draws_nothing),
    TEST_AT_HOME(typing_a_formula_is_one_step_and_a_bad_one_is_not_saved),
    TEST_AT_HOME(a_stroke_shows_in_the_next_frame_under_the_finger_on_the_sheet_and_on_each_shape),
    TEST_AT_HOME(the_largest_map_can_be_drawn_on))
