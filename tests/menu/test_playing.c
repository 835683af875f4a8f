// Playing a quest, watching a replay and setting up a lobby, by the player's own controls.
#include "app_support/menu_fixture.h"
#include "play/play_pause.h"
#include "play/play_quest.h"
#include "play/play_screen.h"
#include "player_data/replay_recorder.h"
#include "ui/text_edit.h"

static void press_key(MenuFixture *fixture, SDL_Scancode key) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym.scancode = key}});
    run_frame(fixture);
}

static bool caption_says(MenuFixture *fixture, const char *words) {
    Caption caption = play_quest_caption(fixture->screens.game->play);
    return strstr(caption.text.text, words) != NULL;
}

static bool win_shows(MenuFixture *fixture, const char *words) {
    PlayScreen *play = fixture->screens.game->play;
    play->match_view.hud.layout.places[PLACE_PANEL] = (Box){0, 0, 400, play_quest_win_height(play)};
    fixture->shown.size = 0;
    play_quest_draw_win(play);
    return memmem(fixture->shown.data, fixture->shown.size, words, strlen(words));
}

static const Match *start_first_steps(MenuFixture *fixture) {
    choose(fixture, "Quests");
    wait_until_shown(fixture, "First Steps");
    choose(fixture, "First Steps");
    const PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    // Only drawing sets this, and the fixture draws no world.
    play->match_view.scene->follows_own = true;
    return &play->connection->session->replica->match;
}

static void walk(MenuFixture *fixture, const Match *match, const char *route) {
    static const char SIDES[] = "NESW";
    for (; *route; route++) {
        int moves = match->quest.moves.count;
        Action direction = (Action)(strchr(SIDES, *route) - SIDES);
        press_key(fixture, controls_key(&fixture->context.controls, direction));
        RUN_FRAMES_UNTIL(fixture, match->quest.moves.count == moves + 1);
    }
}

static Match rules_that_play_starts(MenuFixture *fixture, bool teaches) {
    choose(fixture, "Play");
    const PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_ROUND);
    assert_int_equal(play_teaches(play), teaches);
    Match rules = play->rules;
    screen_stack_show_title(&fixture->screens);
    run_frame(fixture);
    return rules;
}

TEST(the_first_game_has_the_rules_of_the_next_and_time_to_learn_them) {
    MenuFixture *fixture = menu_fixture_create();
    fixture->context.is_newcomer = true;
    Match first = rules_that_play_starts(fixture, true);
    fixture->context.is_newcomer = false;
    Match next = rules_that_play_starts(fixture, false);
    assert_int_equal(first.mode, next.mode);
    assert_int_equal(first.options.cutting, next.options.cutting);
    assert_true(first.phase_ends >= (Tick)600 * match_ticks_per_second(&first));
    menu_fixture_destroy(fixture);
}

TEST(the_lessons_take_the_place_of_the_advice_about_walls) {
    MenuFixture *fixture = menu_fixture_create();
    const PlayRequest requests[] = {{.room = room_settings_defaults(MODE_ARENA)},
                                    lessons_request()};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        PlayScreen *play = play_screen_create(&fixture->context, &requests[i]);
        screen_stack_show_game(&fixture->screens, &play->screen);
        assert_int_equal(play->match_view.skips_wall_advice, requests[i].teaches);
    }
    menu_fixture_destroy(fixture);
}

TEST(the_players_keys_finish_the_first_lesson) {
    MenuFixture *fixture = menu_fixture_create();
    fixture->context.is_newcomer = true;
    choose(fixture, "Play");
    PlayScreen *play = fixture->screens.game->play;
    // This is past the end of the countdown, which would only take time.
    play->countdown.beats = 4;
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_ROUND);
    const Session *session = play->connection->session;
    RUN_FRAMES_UNTIL(fixture, session_is_running(session) && session->prediction.alive);
    press_key(fixture, SDL_SCANCODE_LEFT);
    press_key(fixture, SDL_SCANCODE_RIGHT);
    RUN_FRAMES_UNTIL(fixture, play->lessons.current == LESSON_LOOP);
    assert_true(fixture->context.is_newcomer);
    menu_fixture_destroy(fixture);
}

TEST(the_last_turn_that_is_pressed_during_a_countdown_is_made_when_it_ends) {
    static const Mode MODES[] = {MODE_TERRITORY, MODE_SURVIVAL};
    MenuFixture *fixture = menu_fixture_create();
    for (int i = 0; i < COUNT_OF(MODES); i++) {
        PlayRequest request = {.hello.mode = (int)MODES[i] + 1,
                               .room = room_settings_defaults(MODES[i])};
        request.room.bots = 2;
        PlayScreen *play = play_screen_create(&fixture->context, &request);
        screen_stack_show_game(&fixture->screens, &play->screen);
        RUN_FRAMES_UNTIL(fixture, play->state == PLAY_ROUND && play->screen.started &&
                                      (play_pause_is_counting_down(play) ||
                                       play->connection->session->prediction.alive));
        const Session *session = play->connection->session;
        press_key(fixture, SDL_SCANCODE_RIGHT);
        press_key(fixture, SDL_SCANCODE_LEFT);
        // The fixture's frames take no time, so this computer's countdown is ended by hand.
        play->countdown.beats = 4;
        RUN_FRAMES_UNTIL(fixture, session->prediction.turns > 0);
        const Snake *snake = &session->replica->match.world.snakes[session->seat];
        int bends = 0;
        for (int number = snake_oldest_number(snake); number < snake->head_number; number++) {
            Segment segment = snake_segment(snake, number);
            bends += segment_bend(segment) * (segment.mirrored ? 1 : -1);
        }
        assert_int_equal(bends, -1);
    }
    menu_fixture_destroy(fixture);
}

TEST(keys_move_undo_restart_and_win_a_quest) {
    MenuFixture *fixture = menu_fixture_create();
    const Controls *controls = &fixture->context.controls;
    const Match *match = start_first_steps(fixture);
    assert_true(caption_says(fixture, "Reach the green cone"));
    walk(fixture, match, "SSE");
    assert_true(caption_says(fixture, "undo"));
    assert_false(caption_says(fixture, "pull"));
    press_key(fixture, controls_key(controls, ACTION_HINT));
    assert_true(caption_says(fixture, "hold one to keep going"));
    press_key(fixture, controls_key(controls, ACTION_UNDO));
    RUN_FRAMES_UNTIL(fixture, match->quest.moves.count == 2);
    press_key(fixture, controls_key(controls, ACTION_RESTART));
    RUN_FRAMES_UNTIL(fixture, match->quest.moves.count == 0);

    walk(fixture, match, "SSSEEEENNNNEEEEE");
    const PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->quest.win.value != 0);
    assert_true(win_shows(fixture, "★ Perfect!"));
    assert_true(win_shows(fixture, "Saved"));
    press_key(fixture, SDL_SCANCODE_RETURN);
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    assert_string_not_equal(play->connection->session->replica->space->map.name, "First Steps");
    menu_fixture_destroy(fixture);
}

static double reported(const Screen *screen, const char *field) {
    json_t *report = json_object();
    screen->report(screen, report);
    const json_t *value = json_object_get(report, field);
    double number = json_is_true(value) ? 1 : json_number_value(value);
    json_decref(report);
    return number;
}

TEST(a_gamepad_pauses_a_replay_changes_its_speed_and_seeks) {
    MenuFixture *fixture = menu_fixture_create();
    Bytes bytes = {0};
    Error error;
    Path copy = path_of("%s/quest.replay", replay_directory().text);
    assert_true(directory_create(replay_directory().text, &error));
    assert_true(
        file_read(RELEASED_DIRECTORY "/eaceb9d/replays/quest.replay", 1 << 20, &bytes, &error));
    assert_true(file_replace(copy.text, bytes.data, bytes.size, &error));
    bytes_free(&bytes);
    choose(fixture, "Replays");
    choose(fixture, "quest");
    RUN_FRAMES_UNTIL(fixture, fixture->screens.game);
    const Screen *replay = fixture->screens.game;
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
    assert_true(reported(replay, "paused") == 1);
    tap(fixture, SDL_CONTROLLER_BUTTON_DPAD_UP);
    assert_true(reported(replay, "speed") == 2);
    tap(fixture, SDL_CONTROLLER_BUTTON_B);
    assert_true(reported(replay, "frame") > 0);
    tap(fixture, SDL_CONTROLLER_BUTTON_X);
    assert_true(reported(replay, "frame") == 0);
    menu_fixture_destroy(fixture);
}

static const Session *open_lobby(MenuFixture *fixture) {
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    choose(fixture, "Split screen");
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
    press_key(fixture, SDL_SCANCODE_W);
    choose(fixture, "Play here");
    wait_until_shown(fixture, "Ada 2");
    return fixture->screens.game->play->connection->session;
}

TEST(a_host_changes_a_setting_and_ticks_maps) {
    MenuFixture *fixture = menu_fixture_create();
    const Session *session = open_lobby(fixture);
    focus_on(fixture, "Match");
    tap(fixture, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    RUN_FRAMES_UNTIL(fixture, session->room->settings.first_to == 4);
    int mode = session->room->settings.mode;
    focus_on(fixture, "Mode");
    tap(fixture, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    RUN_FRAMES_UNTIL(fixture, session->room->settings.mode != mode);

    choose(fixture, "Several in turn…");
    int count = session->room->maps.count;
    int choice = 0;
    while (room_maps_find(&session->room->maps, session->room->choices.items[choice].id) >= 0) {
        choice++;
    }
    Text name = text_of("%s", session->room->choices.items[choice].name);
    Text ticked = text_of("✓ %d  %s", count + 1, name.text);
    choose(fixture, name.text);
    wait_until_shown(fixture, ticked.text);
    choose(fixture, ticked.text);
    wait_until_shown(fixture, name.text);
    assert_int_equal(session->room->maps.count, count);
    menu_fixture_destroy(fixture);
}

TEST(a_paste_takes_one_line_and_cuts_no_letter_in_half) {
    MenuFixture *fixture = menu_fixture_create();
    SDL_Event paste = {.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_v, .mod = KMOD_LCTRL}}};
    char text[8] = "a";
    SDL_SetClipboardText("\n  bc\r\nd");
    assert_true(text_edit_apply(text, sizeof text, &paste));
    assert_string_equal(text, "abc");
    SDL_SetClipboardText("蛇蛇");
    assert_true(text_edit_apply(text, sizeof text, &paste));
    assert_string_equal(text, "abc蛇");
    menu_fixture_destroy(fixture);
}

RUN_TESTS(TEST_AT_HOME(the_first_game_has_the_rules_of_the_next_and_time_to_learn_them),
          TEST_AT_HOME(the_players_keys_finish_the_first_lesson),
          TEST_AT_HOME(the_lessons_take_the_place_of_the_advice_about_walls),
          TEST_AT_HOME(the_last_turn_that_is_pressed_during_a_countdown_is_made_when_it_ends),
          TEST_AT_HOME(keys_move_undo_restart_and_win_a_quest),
          TEST_AT_HOME(a_gamepad_pauses_a_replay_changes_its_speed_and_seeks),
          TEST_AT_HOME(a_host_changes_a_setting_and_ticks_maps),
          TEST_AT_HOME(a_paste_takes_one_line_and_cuts_no_letter_in_half))
