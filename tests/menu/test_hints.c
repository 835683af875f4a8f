// What the play screen says and shows for the player's own controls.
#include "app_support/menu_fixture.h"
#include "menu/pages.h"
#include "play/play_quest.h"
#include "play/play_round.h"
#include "play/play_screen.h"
#include "play/quest_help.h"
#include "support/simulation.h"
#include "ui/standings.h"

static bool round_shows(MenuFixture *fixture, const char *words) {
    Caption caption = play_round_caption(fixture->screens.game->play);
    return strstr(caption.text.text, words) != NULL;
}

static void check_hints(PlayRequest request, const char *by_keys, const char *by_mouse) {
    MenuFixture *fixture = menu_fixture_create();
    screen_stack_show_game(&fixture->screens,
                           &play_screen_create(&fixture->context, &request)->screen);
    const PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_ROUND);
    assert_true(round_shows(fixture, by_keys));
    fixture->context.preferences.mouse_steers = true;
    assert_true(round_shows(fixture, by_mouse));
    assert_false(round_shows(fixture, "←"));
    menu_fixture_destroy(fixture);
}

TEST(a_player_who_steers_by_mouse_is_not_told_of_the_arrow_keys) {
    PlayRequest request = lessons_request();
    check_hints(request, "←", "Point with the mouse");
    request.teaches = false;
    check_hints(request, "←", "Mouse");
}

TEST(a_maps_hint_and_the_help_name_the_players_own_controls) {
    MenuFixture *fixture = menu_fixture_create();
    Controls *controls = &fixture->context.controls;
    const char *hint = "{undo}, {boost} {nothing} {";
    controls->in_quest = true;
    controls->on_pad = false;
    bindings_set(&fixture->context.preferences.bindings, ACTION_UNDO, 0, SDL_SCANCODE_J);
    assert_string_equal(controls_fill_in(controls, hint).text, "J, Space {nothing} {");
    controls->on_pad = true;
    assert_string_equal(controls_fill_in(controls, "{boost}").text, "A");
    controls->touch.is_in_use = true;
    assert_string_equal(controls_fill_in(controls, hint).text, "Undo, Pull {nothing} {");
    menu_open(&fixture->screens.main_menu, &HELP_PAGE);
    run_frame(fixture);
    assert_non_null(strstr((char *)fixture->shown.data, "Tap an arrow"));
    assert_false(shows(fixture, "Tab"));

    PlayRequest request = {.hello = {.mode = MODE_QUEST + 1, .quest = "heavy-lifting"}};
    PlayScreen *play = play_screen_create(&fixture->context, &request);
    screen_stack_show_game(&fixture->screens, &play->screen);
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    quest_help_press(play);
    assert_non_null(strstr(play_quest_caption(play).text.text, "press Undo"));
    menu_fixture_destroy(fixture);
}

static void count_mark(void *count, const Mark *mark) {
    (void)mark;
    (*(int *)count)++;
}

TEST(an_arena_with_no_players_has_no_standings) {
    MenuFixture *fixture = menu_fixture_create();
    Arena *arena =
        lone_arena(stock_space("torus"), (RoomSettings){.seats = 2, .round_seconds = 9}, 0);
    Canvas *canvas = &fixture->context.canvas;
    int marks = 0;
    canvas->observe = count_mark;
    canvas->observer = &marks;
    Box place = {0, 0, 400, 400};
    Standings standings = standings_of(&arena->referee.match, &(Shares){0}, SNAKE_NONE);
    standings_draw_corner(canvas, place, &standings, false);
    standings_draw_table(canvas, place, &standings, NULL);
    assert_int_equal(marks, 0);
    arena_destroy(arena);
    menu_fixture_destroy(fixture);
}

RUN_TESTS(TEST_AT_HOME(a_maps_hint_and_the_help_name_the_players_own_controls),
          cmocka_unit_test(a_player_who_steers_by_mouse_is_not_told_of_the_arrow_keys),
          cmocka_unit_test(an_arena_with_no_players_has_no_standings))
