// Help in a quest as a player meets it, and the way between a quest and the map of chapters.
#include "app_support/menu_fixture.h"
#include "menu/pages.h"
#include "play/play_quest.h"

static PlayScreen *play_of(const MenuFixture *fixture) {
    return fixture->screens.game->play;
}

static const Quest *quest_of(const MenuFixture *fixture) {
    return &play_of(fixture)->connection->session->replica->match.quest;
}

static void press(MenuFixture *fixture, Action action) {
    SDL_Scancode key = controls_key(&fixture->context.controls, action);
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
    run_frame(fixture);
}

static bool says(const MenuFixture *fixture, const char *words) {
    Caption caption = play_quest_caption(play_of(fixture));
    return strstr(text_of("%s %s", caption.text.text, caption.footnote).text, words) != NULL;
}

static void await_quest(MenuFixture *fixture, const char *name) {
    const PlayScreen *play = play_of(fixture);
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST && play->screen.started &&
                                  strcmp(scene_map(play->match_view.scene)->name, name) == 0);
    // Only drawing sets these, and the fixture draws no world.
    play->match_view.scene->steady = true;
    play->match_view.scene->follows_own = true;
}

static void start(MenuFixture *fixture, const char *name) {
    wait_until_shown(fixture, name);
    // Stepping through the whole campaign would take a frame for each quest.
    Form *form = &fixture->screens.main_menu.form;
    for (int i = 0; i < form->count; i++) {
        if (strcmp(form->widgets[i].label, name) == 0) {
            form->focus = i;
        }
    }
    choose(fixture, name);
    await_quest(fixture, name);
}

static void move(MenuFixture *fixture, Action direction) {
    int moves = quest_of(fixture)->moves.count;
    press(fixture, direction);
    RUN_FRAMES_UNTIL(fixture, quest_of(fixture)->moves.count == moves + 1);
}

static void go_to_the_map(MenuFixture *fixture) {
    tap(fixture, SDL_CONTROLLER_BUTTON_START);
    choose(fixture, "All quests");
    RUN_FRAMES_UNTIL(fixture, !fixture->screens.game);
}

static bool win_shows(MenuFixture *fixture, const char *words) {
    PlayScreen *play = play_of(fixture);
    play->match_view.hud.layout.places[PLACE_PANEL] = (Box){0, 0, 400, play_quest_win_height(play)};
    fixture->shown.size = 0;
    play_quest_draw_win(play);
    return memmem(fixture->shown.data, fixture->shown.size, words, strlen(words));
}

static void add_own_quest(const char *file, const char *text) {
    Path folder = path_for_user(USER_DATA, "maps");
    assert_true(directory_create(folder.text, &(Error){0}));
    write_text(path_of("%s/%s.map", folder.text, file), text);
}

TEST(help_comes_in_steps_and_marks_the_win_even_after_leaving) {
    add_own_quest("box", "name = Box\nkind = quest\nlength = 1\npull = no\npar = 3\n"
                         "hint = Push it down.\n[tiles]\n....\n.@b.\n..o.\n....\n");
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Quests");
    start(fixture, "Box");
    press(fixture, ACTION_HINT);
    assert_true(says(fixture, "Push it down.") && says(fixture, "counts as help"));
    move(fixture, ACTION_RIGHT);
    assert_false(says(fixture, "Push it down."));
    // The idea stays, though the move before it is only played afterwards.
    press(fixture, ACTION_UP);
    press(fixture, ACTION_HINT);
    RUN_FRAMES_UNTIL(fixture, quest_of(fixture)->moves.count == 2);
    run_frame(fixture);
    assert_true(says(fixture, "Push it down."));
    assert_false(play_of(fixture)->quest.helped);

    press(fixture, ACTION_HINT);
    RUN_FRAMES_UNTIL(fixture, says(fixture, "You cannot win from here. You last could 2 moves"));
    press(fixture, ACTION_HINT);
    RUN_FRAMES_UNTIL(fixture, says(fixture, "You can still win from here, in 3 moves."));
    assert_int_equal(quest_of(fixture)->moves.count, 0);
    assert_false(play_of(fixture)->match_view.scene->has_suggested_move);

    go_to_the_map(fixture);
    start(fixture, "Box");
    RUN_FRAMES_UNTIL(fixture, play_of(fixture)->quest.helped);
    press(fixture, ACTION_HINT);
    RUN_FRAMES_UNTIL(fixture, says(fixture, "You can still win"));
    static const char *const WORDS[] = {"Move up.", "Move right.", "Move down."};
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        press(fixture, ACTION_HINT);
        RUN_FRAMES_UNTIL(fixture, says(fixture, WORDS[i]));
        const Scene *scene = play_of(fixture)->match_view.scene;
        assert_true(scene->has_suggested_move && scene->suggested_move.side == i);
        move(fixture, (Action)i);
    }
    RUN_FRAMES_UNTIL(fixture, play_of(fixture)->quest.win.value == 3);
    assert_true(win_shows(fixture, "Solved with help"));
    press(fixture, ACTION_OVERVIEW);
    wait_until_shown(fixture, "Box\n✓ with help");
    run_frame(fixture);
    assert_string_equal(focused_label(fixture), "Box");
    menu_fixture_destroy(fixture);
}

static void send_nothing(Transport *transport, int peer, Channel channel, Payload payload) {
    (void)transport, (void)peer, (void)channel, (void)payload;
}

TEST(help_that_a_broken_link_lost_is_reported_again_and_its_key_still_works) {
    add_own_quest("box", "name = Box\nkind = quest\nlength = 1\npull = no\n"
                         "[tiles]\n....\n.@b.\n..o.\n....\n");
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Quests");
    start(fixture, "Box");
    move(fixture, ACTION_RIGHT);
    Session *session = play_of(fixture)->connection->session;
    const Transport working = *session->transport;
    session->transport->send = send_nothing;
    press(fixture, ACTION_HINT);
    press(fixture, ACTION_HINT);
    RUN_FRAMES_UNTIL(fixture, says(fixture, "You cannot win"));
    press(fixture, ACTION_HINT);
    session->transport->send = working.send;
    session_lose_connection(session, "", clock_now());
    RUN_FRAMES_UNTIL(fixture, key_equals(&play_of(fixture)->quest.helped_map, &session->map_hash));
    press(fixture, ACTION_HINT);
    RUN_FRAMES_UNTIL(fixture, quest_of(fixture)->moves.count == 0);
    menu_fixture_destroy(fixture);
}

static void ask_for_the_move(MenuFixture *fixture, const char *words) {
    for (int i = 0; i < 2; i++) {
        press(fixture, ACTION_HINT);
    }
    RUN_FRAMES_UNTIL(fixture, says(fixture, "You can still win"));
    press(fixture, ACTION_HINT);
    RUN_FRAMES_UNTIL(fixture, says(fixture, words));
}

TEST(the_move_names_the_snake_and_a_fresh_try_after_a_win_is_without_help) {
    add_own_quest("two", "name = Two\nkind = quest\npar = 2\n[tiles]\n@xx.\nxxxx\n@.gx\nxxxx\n");
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Quests");
    start(fixture, "Two");
    ask_for_the_move(fixture, "Another snake moves next. Change to it with Q.");
    press(fixture, ACTION_SWITCH);
    RUN_FRAMES_UNTIL(fixture, says(fixture, "Move right."));
    static const char *const VERDICTS[] = {"Solved with help", "Perfect"};
    for (int i = 0; i < COUNT_OF(VERDICTS); i++) {
        move(fixture, ACTION_RIGHT);
        move(fixture, ACTION_RIGHT);
        RUN_FRAMES_UNTIL(fixture, play_of(fixture)->quest.win.value == 2);
        assert_true(win_shows(fixture, VERDICTS[i]));
        press(fixture, ACTION_RESTART);
        RUN_FRAMES_UNTIL(fixture, play_of(fixture)->state == PLAY_QUEST);
    }
    go_to_the_map(fixture);
    wait_until_shown(fixture, "Two\n★ 2 moves");
    menu_fixture_destroy(fixture);
}

TEST(a_move_that_pulls_says_how_on_each_device) {
    add_own_quest("pull",
                  "name = Pull\nkind = quest\nlength = 1\n[tiles]\nb+..\nxxxx\nxxxx\nxxxx\n");
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Quests");
    start(fixture, "Pull");
    ask_for_the_move(fixture, "Move right. Hold Space as you do, to pull.");
    fixture->context.controls.touch.is_in_use = true;
    assert_true(says(fixture, "Move right. Do it with Pull on."));
    menu_fixture_destroy(fixture);
}

TEST(a_search_that_has_not_answered_is_no_help_and_can_be_left) {
    // No search can see the end of so many boxes.
    add_own_quest("vast", "name = Vast\nkind = quest\nlength = 1\n[tiles]\n"
                          "@...........\n.b.b.b.b.b..\n............\n.b.b.b.b.b..\n"
                          "............\n............\n............\n.oooooooooo.\n");
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Quests");
    start(fixture, "Vast");
    for (int i = 0; i < 2; i++) {
        press(fixture, ACTION_HINT);
        assert_true(says(fixture, "no written hint") && says(fixture, "counts as help"));
        press(fixture, ACTION_HINT);
        RUN_FRAMES_UNTIL(fixture, play_of(fixture)->quest.help.adviser.task);
        move(fixture, ACTION_RIGHT);
        assert_false(play_of(fixture)->quest.helped);
    }
    press(fixture, ACTION_HINT);
    press(fixture, ACTION_HINT);
    go_to_the_map(fixture);
    menu_fixture_destroy(fixture);
}

static void win_and_go_on(MenuFixture *fixture) {
    const Session *session = play_of(fixture)->connection->session;
    RUN_FRAMES_UNTIL(fixture, session->records > 0);
    move(fixture, ACTION_RIGHT);
    RUN_FRAMES_UNTIL(fixture, play_of(fixture)->quest.win.value != 0);
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
}

TEST(the_next_quest_passes_over_a_solved_one_and_the_map_keeps_the_place) {
    for (int i = 1; i <= 3; i++) {
        add_own_quest(
            text_of("%d", i).text,
            text_of("name = Own %d\nkind = quest\n[tiles]\n.@g.\n....\n....\n....\n", i).text);
    }
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Quests");
    wait_until_shown(fixture, "First Steps");
    assert_string_equal(focused_label(fixture), "First Steps");
    start(fixture, "Own 2");
    win_and_go_on(fixture);
    await_quest(fixture, "Own 3");
    go_to_the_map(fixture);
    wait_until_shown(fixture, "1 of 3 solved");
    assert_string_equal(focused_label(fixture), "Own 3");
    start(fixture, "Own 1");
    win_and_go_on(fixture);
    await_quest(fixture, "Own 3");
    menu_fixture_destroy(fixture);
}

static float focused_top(MenuFixture *fixture) {
    const Form *form = &fixture->screens.main_menu.form;
    Box box = form->widgets[form->focus].box;
    assert_at_most(form->body.y, box.y - form->scroll);
    assert_at_most(box.y + box.height - form->scroll, form->body.y + form->body.height);
    return box.y;
}

TEST(down_visits_every_row_of_a_long_map_and_a_second_page_has_the_rest) {
    for (int i = 0; i < 96; i++) {
        add_own_quest(
            text_of("%02d", i).text,
            text_of("name = Own %d\nkind = quest\n[tiles]\n.@g.\n....\n....\n....\n", i).text);
    }
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Quests");
    wait_until_shown(fixture, "First Steps");
    const Form *form = &fixture->screens.main_menu.form;
    int first_tile = form->focus;
    for (int i = first_tile + 1; i < form->body_count; i++) {
        float top = form->widgets[i].box.y;
        if (top > form->widgets[i - 1].box.y + 1) {
            tap(fixture, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
            assert_near(focused_top(fixture), top, 1);
        }
    }
    if (!shows(fixture, "Own 95")) {
        choose(fixture, "1 of 2");
    }
    start(fixture, "Own 95");
    go_to_the_map(fixture);
    wait_until_shown(fixture, "Own 95");
    run_frame(fixture);
    assert_string_equal(focused_label(fixture), "Own 95");
    focused_top(fixture);
    menu_fixture_destroy(fixture);
}

TEST(right_follows_the_trail_into_the_next_chapter) {
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Quests");
    wait_until_shown(fixture, "First Steps");
    const Form *form = &fixture->screens.main_menu.form;
    float first_row = focused_top(fixture);
    while (focused_top(fixture) < first_row + 1) {
        int before = form->focus;
        tap(fixture, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
        assert_int_equal(form->focus, before + 1);
    }
    menu_fixture_destroy(fixture);
}

RUN_TESTS(TEST_AT_HOME(down_visits_every_row_of_a_long_map_and_a_second_page_has_the_rest),
          TEST_AT_HOME(right_follows_the_trail_into_the_next_chapter),
          TEST_AT_HOME(help_comes_in_steps_and_marks_the_win_even_after_leaving),
          TEST_AT_HOME(the_move_names_the_snake_and_a_fresh_try_after_a_win_is_without_help),
          TEST_AT_HOME(help_that_a_broken_link_lost_is_reported_again_and_its_key_still_works),
          TEST_AT_HOME(a_move_that_pulls_says_how_on_each_device),
          TEST_AT_HOME(a_search_that_has_not_answered_is_no_help_and_can_be_left),
          TEST_AT_HOME(the_next_quest_passes_over_a_solved_one_and_the_map_keeps_the_place))
