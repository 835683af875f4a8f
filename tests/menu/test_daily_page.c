// The daily puzzle from the title to the board, on days that the tests choose.
#include "app_support/menu_fixture.h"
#include "app_support/remote_server.h"
#include "menu/pages.h"
#include "support/solving.h"

enum { SECONDS_PER_DAY = 86400, MONDAY_1_FEBRUARY_2027 = DAILY_FIRST_DAY + 35 };

static void set_day(MenuFixture *fixture, Day day) {
    fixture->context.given_time = (time_t)day * SECONDS_PER_DAY;
}

static MenuFixture *open_on(Day day) {
    setenv("TZ", "UTC0", true);
    MenuFixture *fixture = menu_fixture_create();
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    set_day(fixture, day);
    choose(fixture, "Daily puzzle");
    return fixture;
}

static void start_puzzle(MenuFixture *fixture, const char *button) {
    choose(fixture, button);
    RUN_FRAMES_UNTIL(fixture, fixture->screens.game && fixture->screens.game->started);
}

// This returns the number of moves.
static int win(MenuFixture *fixture) {
    const PlayScreen *play = fixture->screens.game->play;
    Session *session = play->connection->session;
    const Match *match = &session->replica->match;
    Solution solution = solve_fully(session->replica->space);
    for (int i = 0; i < solution.moves.count; i++) {
        session_send_quest_command(
            session, (QuestCommand){.kind = QUEST_MOVE_ON_MAP, .move = solution.moves.items[i]});
    }
    RUN_FRAMES_UNTIL(fixture, match->quest.moves.count == solution.moves.count);
    free(solution.moves.items);
    RUN_FRAMES_UNTIL(fixture, play->quest.win.value != 0);
    return solution.moves.count;
}

// It ends on the daily page.
static int win_and_go_on(MenuFixture *fixture) {
    int moves = win(fixture);
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
    wait_until_shown(fixture, "Play again");
    return moves;
}

static bool shows_counts(const MenuFixture *fixture, int streak, int best, int solved) {
    return shows(fixture,
                 text_of("%d\nStreak\n%d\nBest streak\n%d\nSolved", streak, best, solved).text);
}

TEST(a_puzzle_begun_before_midnight_keeps_the_streak_and_a_past_one_does_not) {
    MenuFixture *fixture = open_on(MONDAY_1_FEBRUARY_2027);
    assert_true(shows(fixture, "Today, Monday\n1 February 2027\nGentle"));
    start_puzzle(fixture, "Play");
    set_day(fixture, MONDAY_1_FEBRUARY_2027 + 1);
    int moves = win_and_go_on(fixture);
    assert_true(shows(fixture, "Monday\n1 February 2027") && shows(fixture, "1\n★\n2"));
    assert_true(shows_counts(fixture, 1, 1, 1));
    choose(fixture, "Copy result");
    char *copied = SDL_GetClipboardText();
    assert_string_equal(
        copied,
        text_of("Snakefold daily 2027-02-01: ★ %d moves, par %d, no help, streak 1", moves, moves)
            .text);
    SDL_free(copied);

    focus_on(fixture, "Month");
    tap(fixture, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    choose(fixture, "25 January 2027");
    start_puzzle(fixture, "Play");
    const PlayScreen *play = fixture->screens.game->play;
    session_send_quest_command(play->connection->session, (QuestCommand){.kind = QUEST_TAKE_HELP});
    win(fixture);
    session_send_quest_command(play->connection->session, (QuestCommand){.kind = QUEST_RESTART});
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    assert_true(play->quest.helped);
    win_and_go_on(fixture);
    assert_true(shows(fixture, "25\n?\n26") && shows_counts(fixture, 1, 1, 2));
    start_puzzle(fixture, "Play again");
    win_and_go_on(fixture);
    assert_true(shows(fixture, "25\n?\n26"));

    choose(fixture, "Today");
    assert_true(shows(fixture, "Today, Tuesday"));
    set_day(fixture, MONDAY_1_FEBRUARY_2027 + 2);
    RUN_FRAMES_UNTIL(fixture, shows(fixture, "Today, Wednesday") && shows_counts(fixture, 0, 1, 2));

    choose(fixture, "Back");
    choose(fixture, "Leaderboards");
    wait_until_shown(fixture, "Quests solved");
    assert_non_null(strstr((char *)fixture->shown.data, "Quests solved\nSolve a quest"));
    menu_fixture_destroy(fixture);
}

TEST(a_clock_from_before_the_first_puzzle_still_gets_one) {
    MenuFixture *fixture = open_on(-3);
    wait_until_shown(fixture, "Best streak");
    assert_true(shows(fixture, "Today, Monday\n29 December 1969"));
    assert_non_null(strstr((char *)fixture->shown.data, "before the first puzzle"));
    start_puzzle(fixture, "Play");
    tap(fixture, SDL_CONTROLLER_BUTTON_START);
    choose(fixture, "All days");
    assert_string_equal(page_title(fixture), "Daily puzzle");
    start_puzzle(fixture, "Play");
    win_and_go_on(fixture);
    assert_true(shows_counts(fixture, 1, 1, 1));
    menu_fixture_destroy(fixture);
}

TEST(a_win_goes_to_a_server_only_once_the_player_has_chosen_it) {
    RemoteServer remote = {0};
    remote_server_start(&remote, server_settings_defaults());
    Day today = day_in_utc(time(NULL));
    MenuFixture *fixture = open_on(today);
    servers_remember(fixture->context.preferences.recent, address_text(remote.address).text);
    // A game from the command line has no page under it.
    menu_close_all(&fixture->screens.main_menu);
    PlayRequest request = play_request_for_day(today, today);
    PlayScreen *play = play_screen_create(&fixture->context, &request);
    screen_stack_show_game(&fixture->screens, &play->screen);
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    int moves = win_and_go_on(fixture);
    assert_true(shows(fixture, "None"));
    assert_false(shows(fixture, "Asking the server…"));
    assert_int_equal(file_size(path_for_user(USER_DATA, "known-servers").text), -1);

    choose(fixture, "Server");
    wait_until_shown(fixture, text_of("You are number 1 of 1.\n%d moves\n1  Ada", moves).text);
    assert_string_equal(fixture->context.preferences.daily_server.text,
                        address_text(remote.address).text);
    choose(fixture, "Back");
    assert_string_equal(page_title(fixture), "Title");
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

TEST(a_win_reaches_the_chosen_board_by_the_key_that_leaves_other_quests) {
    RemoteServer remote = {0};
    remote_server_start(&remote, server_settings_defaults());
    MenuFixture *fixture = open_on(day_in_utc(time(NULL)));
    SDL_strlcpy(fixture->context.preferences.daily_server.text, address_text(remote.address).text,
                SERVER_TEXT_CAPACITY);
    start_puzzle(fixture, "Play");
    win(fixture);
    SDL_Scancode key = controls_key(&fixture->context.controls, ACTION_OVERVIEW);
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
    RUN_FRAMES_UNTIL(fixture, !fixture->screens.game);
    assert_string_equal(page_title(fixture), "Daily puzzle");
    wait_until_shown(fixture, "You are number 1 of 1.");
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

RUN_TESTS(TEST_AT_HOME(a_win_reaches_the_chosen_board_by_the_key_that_leaves_other_quests),
          TEST_AT_HOME(a_puzzle_begun_before_midnight_keeps_the_streak_and_a_past_one_does_not),
          TEST_AT_HOME(a_clock_from_before_the_first_puzzle_still_gets_one),
          TEST_AT_HOME(a_win_goes_to_a_server_only_once_the_player_has_chosen_it))
