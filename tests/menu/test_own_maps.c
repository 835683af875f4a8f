// The shelf of the player's maps, a map's own page, and files that are dropped on the game.
#include "app_support/menu_fixture.h"
#include "mapfile/map_load.h"
#include "menu/pages.h"
#include "player_data/kept_maps.h"
#include "player_data/local_progress.h"

#include <utime.h>

#define QUEST_TILES "[tiles]\n.@.g\n....\n....\n"
static const char QUEST[] =
    "# Mine\nname = Short\nauthor = Ada\nkind = quest\npar = 2\n" QUEST_TILES;
static const char DRAFT[] = "name = Draft\nkind = quest\n[tiles]\n.@..\n....\n....\n";
static const char LEVEL[] = "#####\n#@$.#\n#####\n";

static MenuFixture *start_as_ada(void) {
    MenuFixture *fixture = menu_fixture_create();
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    return fixture;
}

static Path own_file(const char *name) {
    return path_of("%s/%s", kept_maps_folder().text, name);
}

static void shelve(const char *name, const char *text, time_t changed) {
    assert_true(directory_create(kept_maps_folder().text, &(Error){0}));
    write_text(own_file(name), text);
    assert_int_equal(utime(own_file(name).text, &(struct utimbuf){changed, changed}), 0);
}

static void shelve_arena(const char *name, const char *settings, int side) {
    Bytes text = {0};
    bytes_print(&text, "topology = torus\n%s[tiles]\n", settings);
    for (int y = 0; y < side; y++) {
        memset(bytes_extend(&text, (size_t)side), '.', (size_t)side);
        bytes_print(&text, "\n");
    }
    bytes_put_fixed(&text, 0, 1);
    shelve(name, (const char *)text.data, 1);
    bytes_free(&text);
}

static void assert_holds(Path path, const char *expected) {
    Bytes text = {0};
    assert_true(file_read(path.text, MAP_MOST_BYTES, &text, &(Error){0}));
    bytes_put_fixed(&text, 0, 1);
    assert_string_equal((const char *)text.data, expected);
    bytes_free(&text);
}

static int count_maps(void) {
    FileList files = kept_maps_list();
    int count = files.count;
    file_list_free(&files);
    return count;
}

static bool mentions(const MenuFixture *fixture, const char *words) {
    return strstr((const char *)fixture->shown.data, words) != NULL;
}

// Presses the widget, and returns what the page asks for without carrying that out.
static MenuCommand command_of(MenuFixture *fixture, const char *label) {
    Menu *menu = &fixture->screens.main_menu;
    focus_on(fixture, label);
    SDL_Event enter = {.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_RETURN}};
    screen_stack_handle_event(&fixture->screens, &enter);
    return menu_run(menu);
}

TEST(the_shelf_has_the_newest_first_and_says_what_is_wrong_with_a_map) {
    MenuFixture *fixture = start_as_ada();
    choose(fixture, "Make a map");
    assert_true(shows(fixture, "Draw a world of your own"));
    assert_int_equal(command_of(fixture, "New map"), MENU_EDIT_MAP);
    assert_string_equal(fixture->screens.main_menu.map_to_edit.file.text, "");

    shelve("a.map", QUEST, 200);
    shelve("b.map", DRAFT, 300);
    shelve("c.map", "name = No tiles\n", 100);
    menu_resume(&fixture->screens.main_menu);
    wait_until_shown(fixture, "Unfinished\nQuest · Plane\nDraft\n"
                              "par 2\nQuest · Plane\nby Ada\nShort\nCannot be read\nc");
    choose(fixture, "c");
    assert_true(shows(fixture, "Line 1: the map has no [tiles] line"));
    choose(fixture, "Back");
    RUN_FRAMES_UNTIL(fixture, shows(fixture, "Draft"));
    choose(fixture, "Draft");
    assert_true(shows(fixture, "A quest needs a goal (g) or a target (o)"));
    assert_false(shows(fixture, "Play"));
    assert_int_equal(command_of(fixture, "Edit"), MENU_EDIT_MAP);
    assert_string_equal(fixture->screens.main_menu.map_to_edit.file.text, own_file("b.map").text);
    menu_fixture_destroy(fixture);
}

TEST(a_won_quest_returns_to_its_page_with_a_best_that_an_edit_takes_away) {
    MenuFixture *fixture = start_as_ada();
    shelve("short.map", QUEST, 1);
    open_map_page(&fixture->screens.main_menu, (Path[]){own_file("short.map")});
    choose(fixture, "Play");
    const PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    Session *session = play->connection->session;
    for (int moves = 1; moves <= 2; moves++) {
        session_send_quest_command(session,
                                   (QuestCommand){.kind = QUEST_MOVE, .move.side = SIDE_EAST});
        RUN_FRAMES_UNTIL(fixture, session->replica->match.quest.moves.count == moves);
    }
    RUN_FRAMES_UNTIL(fixture, play->quest.win.value != 0);
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
    wait_until_shown(fixture, "★ Best 2, par 2");
    assert_string_equal(page_title(fixture), "Map");

    shelve("short.map", "name = Short\nkind = quest\npar = 2\n[tiles]\n.@.g\n.x..\n....\n", 2);
    menu_resume(&fixture->screens.main_menu);
    wait_until_shown(fixture, "par 2");
    menu_fixture_destroy(fixture);
}

TEST(an_arena_is_played_in_its_mode_and_has_a_best_of_its_own) {
    MenuFixture *fixture = start_as_ada();
    shelve_arena("first.map", "name = Field\n", 24);
    shelve_arena("second.map", "name = Field\n", 24);
    shelve_arena("third.map", "name = Field\n", 24);
    shelve_arena("trails.map", "name = Lanes\nmode = trails\n", 24);
    json_t *progress = json_loads(
        "{\"maps\": [[\"Field\", \"first\"]], \"bests\": [[\"Field\", 70], [\"Field (third)\", 9]],"
        " \"rounds\": [[1, \"2030-01-01T00:00:00Z\", \"Lanes\", \"trails\", 60, 1, 1, 0, 0,"
        " [[1, \"Bot\", 1, 8, 0, 0, 3, null, 0, 0], [2, \"Ada\", 0, 5, 0, 0, 3, null, 0, 1]]]]}",
        0, NULL);
    assert_true(local_progress_import(&fixture->context.keys.public, "Ada", progress, &(Error){0}));
    json_decref(progress);
    choose(fixture, "Make a map");
    wait_until_shown(fixture, "Best score 70\nArena · Torus\nField\n24 × 24\nArena · Torus\nField\n"
                              "Best score 9\nArena · Torus\nField\n"
                              "Best score 5\nTrails · Torus\nLanes");
    choose(fixture, "Lanes");
    choose(fixture, "Play");
    const PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->screen.started);
    const Match *match = &play->connection->session->replica->match;
    assert_ptr_equal(match_rules(match), MODE_RULES[MODE_TRAILS]);
    assert_string_equal(match->world.space->map.name, "Lanes");
    RUN_FRAMES_UNTIL(fixture, match->players[1].present);

    // A drop leaves the game as it is.
    drop_text(fixture, "short.map", QUEST);
    drop_text(fixture, "set.sok", LEVEL);
    finish_dropping(fixture);
    assert_ptr_equal(fixture->screens.game->play, play);
    assert_holds(own_file("short.map"), QUEST);
    assert_non_null(strstr(fixture->context.toast.message.text, "set.sok: only maps can be added"));

    tap(fixture, SDL_CONTROLLER_BUTTON_START);
    choose(fixture, "Leave");
    assert_string_equal(page_title(fixture), "Map");
    menu_fixture_destroy(fixture);
}

TEST(a_copy_differs_in_its_name_and_a_map_is_deleted_only_after_a_question) {
    MenuFixture *fixture = start_as_ada();
    shelve("short.map", QUEST, 1);
    choose(fixture, "Make a map");
    choose(fixture, "Short");
    choose(fixture, "Make a copy");
    assert_holds(own_file("short-2.map"),
                 "# Mine\nname = Copy of Short\nauthor = Ada\nkind = quest\npar = 2\n" QUEST_TILES);
    choose(fixture, "Delete");
    assert_string_equal(focused_label(fixture), "Keep it");
    tap(fixture, SDL_CONTROLLER_BUTTON_B);
    assert_int_equal(count_maps(), 2);
    choose(fixture, "Delete");
    choose(fixture, "Delete it");
    wait_until_shown(fixture, "Short");
    assert_false(shows(fixture, "Copy of Short"));
    assert_int_equal(count_maps(), 1);
    assert_holds(own_file("short.map"), QUEST);
    menu_fixture_destroy(fixture);
}

// Writes the file as the editor would, and leaves the editor.
static void leave_editor_with(MenuFixture *fixture, const char *name, const char *text) {
    assert_string_equal(page_title(fixture), "Editor");
    shelve(name, text, 2);
    RUN_FRAMES_UNTIL(fixture, (tap(fixture, SDL_CONTROLLER_BUTTON_B),
                               strcmp(page_title(fixture), "Editor") != 0));
}

TEST(the_pages_catch_up_when_the_editor_closes_and_a_drop_leaves_it_open) {
    MenuFixture *fixture = start_as_ada();
    shelve("mine.map", DRAFT, 1);
    choose(fixture, "Make a map");
    choose(fixture, "Draft");
    choose(fixture, "Edit");
    drop_text(fixture, "other.map", "kind = quest\n" QUEST_TILES);
    finish_dropping(fixture);
    leave_editor_with(fixture, "mine.map", QUEST);
    wait_until_shown(fixture, "Short\nby Ada");
    choose(fixture, "Back");
    wait_until_shown(fixture, "Short");
    wait_until_shown(fixture, "other");
    menu_fixture_destroy(fixture);
}

TEST(an_unchanged_stock_quest_has_the_best_from_the_campaign) {
    MenuFixture *fixture = start_as_ada();
    json_t *progress = json_loads("{\"quests\": [[\"first-steps\", 18, null, 0, 0]]}", 0, NULL);
    assert_true(local_progress_import(&fixture->context.keys.public, "Ada", progress, &(Error){0}));
    json_decref(progress);
    drop_file(fixture, path_of("%s/first-steps.map", map_stock_directory(MAP_QUEST).text).text);
    finish_dropping(fixture);
    wait_until_shown(fixture, "✓ Best 18, par 16");
    menu_fixture_destroy(fixture);
}

TEST(a_stock_map_goes_to_the_editor_as_its_own_text) {
    MenuFixture *fixture = start_as_ada();
    Menu *menu = &fixture->screens.main_menu;
    choose(fixture, "Make a map");
    choose(fixture, "Copy a stock map");
    choose(fixture, "Quests");
    wait_until_shown(fixture, "First Steps");
    choose(fixture, "Arenas");
    wait_until_shown(fixture, "Cavern");
    assert_int_equal(command_of(fixture, "Cavern"), MENU_EDIT_MAP);
    bytes_put_fixed(&menu->map_to_edit.copy, 0, 1);
    assert_holds(path_of("%s/cavern.map", map_stock_directory(MAP_ARENA).text),
                 (const char *)menu->map_to_edit.copy.data);
    bytes_free(&menu->map_to_edit.copy);
    menu_resume(menu);
    run_frame(fixture);
    assert_string_equal(page_title(fixture), "Your maps");
    menu_fixture_destroy(fixture);
}

TEST(dropped_maps_are_kept_byte_for_byte_and_other_files_are_refused_with_the_cause) {
    static const char FROM_WINDOWS[] =
        "\xEF\xBB\xBF# É\r\nkind=quest  \r\n[tiles]\r\n.@.g\r\n....\r\n....";
    MenuFixture *fixture = start_as_ada();
    shelve("Draft.map", QUEST, 1);
    choose(fixture, "Settings");
    drop_text(fixture, "Château 2.MAP.txt", FROM_WINDOWS);
    drop_text(fixture, "Draft.map", DRAFT);
    drop_text(fixture, "same as before.map", QUEST);
    drop_text(fixture, "quake.map", "{\n\"classname\" \"worldspawn\"\n}\n");
    drop_text(fixture, "notes.txt", "Buy milk.");
    drop_text(fixture, "cut.slc", "<SokobanLevels>\n<Level>");
    finish_dropping(fixture);
    wait_until_shown(fixture, "Château 2");
    assert_true(shows(fixture, "Maps added: 3. Files refused: 3."));
    assert_true(mentions(fixture, "\nquake.map:1: "));
    assert_true(mentions(fixture, "\nnotes.txt: the file has no Sokoban levels"));
    assert_true(mentions(fixture, "\ncut.slc:2: the XML is broken"));
    assert_int_equal(count_maps(), 3);
    assert_holds(own_file("Château 2.map"), FROM_WINDOWS);
    assert_holds(own_file("Draft.map"), QUEST);

    drop_text(fixture, "Draft.map", DRAFT);
    finish_dropping(fixture);
    assert_true(shows(fixture, "Draft\nQuest · Plane\nUnfinished"));
    assert_int_equal(count_maps(), 3);

    drop_file(fixture, RELEASED_DIRECTORY "/eaceb9d/replays/quest.replay");
    finish_dropping(fixture);
    assert_non_null(fixture->screens.game);
    assert_null(fixture->screens.game->play);
    menu_fixture_destroy(fixture);
}

TEST(one_level_of_a_collection_is_added_or_all_that_are_sound) {
    MenuFixture *fixture = start_as_ada();
    drop_text(fixture, "set.slc",
              "<SokobanLevels><Level><L>#####</L><L>#@$.#</L><L>#####</L></Level>"
              "<Level><L>######</L><L>#@ $.#</L><L>######</L></Level></SokobanLevels>");
    finish_dropping(fixture);
    wait_until_shown(fixture, "set 2");
    choose(fixture, "set 2");
    assert_string_equal(focused_label(fixture), "Play");
    assert_int_equal(count_maps(), 1);

    drop_text(fixture, "set.txt",
              "#####\n#@$.#\n#####\n\n#####\n# $.#\n#####\n\n"
              "######\n#@ $.#\n######\n");
    finish_dropping(fixture);
    wait_until_shown(fixture, "set 3");
    choose(fixture, "Add all 3 levels");
    RUN_FRAMES_UNTIL(fixture, strcmp(page_title(fixture), "Your maps") == 0);
    wait_until_shown(fixture, "set 1");
    assert_int_equal(count_maps(), 3);
    assert_string_equal(fixture->context.toast.message.text,
                        "2 of 3 levels are now among your maps. "
                        "set.txt:5: level 2 has 0 players (@ or +), and needs one");
    menu_fixture_destroy(fixture);
}

TEST(a_full_shelf_loads_only_what_is_in_sight_and_takes_no_more) {
    MenuFixture *fixture = start_as_ada();
    for (int i = 1; i < FILE_LIST_MOST_FILES; i++) {
        shelve(text_of("%d.map", i).text, "kind = quest\n" QUEST_TILES, 0);
    }
    shelve_arena("large.map", "", 300);
    choose(fixture, "Make a map");
    wait_until_shown(fixture, "300 × 300");
    wait_until_shown(fixture, "9");
    const Form *form = &fixture->screens.main_menu.form;
    assert_string_equal(form->widgets[form->body_count - 1].label, "…");
    assert_true(shows(fixture, "1 of 9"));
    drop_text(fixture, "short.map", QUEST);
    finish_dropping(fixture);
    assert_true(shows(fixture, "There is room for 1000 maps. Delete some first."));
    menu_fixture_destroy(fixture);
}

TEST(other_lists_pass_over_an_unfinished_map_and_an_identity_carries_it) {
    MenuFixture *fixture = start_as_ada();
    shelve("My_Draft.map", DRAFT, 1);
    shelve("short.map", QUEST, 1);
    shelve_arena("a-field.map", "", 24);
    shelve("odd.map", "topology = sphere\n[tiles]\n...\n...\n...\n", 1);
    // The player's own come last, which is one step back from the first.
    fixture->context.preferences.map = path_of("atoll");
    choose(fixture, "Custom game");
    focus_on(fixture, "Map");
    tap(fixture, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_string_equal(fixture->context.preferences.map.text, own_file("a-field.map").text);
    choose(fixture, "Back");
    choose(fixture, "Quests");
    wait_until_shown(fixture, "Your own quests\n0 of 1 solved\nShort");

    json_t *maps = kept_maps_export();
    assert_true(kept_maps_delete((Path[]){own_file("My_Draft.map")}, &(Error){0}));
    assert_true(kept_maps_import(maps, &(Error){0}));
    json_decref(maps);
    assert_int_equal(count_maps(), 4);
    assert_holds(own_file("My_Draft.map"), DRAFT);
    menu_fixture_destroy(fixture);
}

RUN_TESTS(
    TEST_AT_HOME(the_shelf_has_the_newest_first_and_says_what_is_wrong_with_a_map),
    TEST_AT_HOME(a_won_quest_returns_to_its_page_with_a_best_that_an_edit_takes_away),
    TEST_AT_HOME(an_arena_is_played_in_its_mode_and_has_a_best_of_its_own),
    TEST_AT_HOME(a_copy_differs_in_its_name_and_a_map_is_deleted_only_after_a_question),
    TEST_AT_HOME(the_pages_catch_up_when_the_editor_closes_and_a_drop_leaves_it_open),
    TEST_AT_HOME(an_unchanged_stock_quest_has_the_best_from_the_campaign),
    TEST_AT_HOME(a_stock_map_goes_to_the_editor_as_its_own_text),
    TEST_AT_HOME(dropped_maps_are_kept_byte_for_byte_and_other_files_are_refused_with_the_cause),
    TEST_AT_HOME(one_level_of_a_collection_is_added_or_all_that_are_sound),
    TEST_AT_HOME(a_full_shelf_loads_only_what_is_in_sight_and_takes_no_more),
    TEST_AT_HOME(other_lists_pass_over_an_unfinished_map_and_an_identity_carries_it))
