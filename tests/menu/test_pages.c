// What the pages for quests, leaderboards, replays, players and skins show.
#include "app_support/menu_fixture.h"
#include "menu/pages.h"

#include "player_data/replay_recorder.h"

static MenuFixture *start_as_ada(void) {
    MenuFixture *fixture = menu_fixture_create();
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    return fixture;
}

static void leave_by_the_menu(MenuFixture *fixture) {
    tap(fixture, SDL_CONTROLLER_BUTTON_START);
    choose(fixture, "Leave");
    assert_string_equal(page_title(fixture), "Title");
}

// It starts on the page of quests, and ends on the title.
static void solve_first_steps(MenuFixture *fixture) {
    static const char SIDES[] = "NESW";
    static const char ROUTE[] = "SSSEEEENNNNEEEEE";
    choose(fixture, "First Steps");
    const PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    Session *session = play->connection->session;
    for (int i = 0; ROUTE[i]; i++) {
        Move move = {.side = (uint8_t)(strchr(SIDES, ROUTE[i]) - SIDES)};
        session_send_quest_command(session, (QuestCommand){.kind = QUEST_MOVE, .move = move});
        RUN_FRAMES_UNTIL(fixture, session->replica->match.quest.moves.count == i + 1);
    }
    RUN_FRAMES_UNTIL(fixture, play->quest.win.value != 0);
    assert_int_equal(play->state, PLAY_QUEST_SOLVED);
    leave_by_the_menu(fixture);
}

TEST(a_quest_shows_its_par_until_it_is_solved_and_then_its_moves) {
    MenuFixture *fixture = start_as_ada();
    choose(fixture, "Quests");
    wait_until_shown(fixture, "First Steps\npar 16");
    solve_first_steps(fixture);
    choose(fixture, "Quests");
    wait_until_shown(fixture, "First Steps\n★ 16 moves");
    menu_fixture_destroy(fixture);
}

TEST(a_leaderboard_says_how_to_get_on_it_and_then_lists_the_player) {
    MenuFixture *fixture = start_as_ada();
    choose(fixture, "Leaderboards");
    wait_until_shown(fixture, "Quests solved");
    assert_true(shows(fixture, "Survival rating"));
    assert_non_null(strstr((char *)fixture->shown.data, "Quests solved\nSolve a quest"));
    assert_false(shows(fixture, "Territory wins"));
    choose(fixture, "1 of 3");
    assert_true(shows(fixture, "Territory wins"));
    choose(fixture, "Back");

    choose(fixture, "Quests");
    wait_until_shown(fixture, "First Steps");
    solve_first_steps(fixture);
    choose(fixture, "Leaderboards");
    wait_until_shown(fixture, "Quests solved\n1\n1  Ada");
    menu_fixture_destroy(fixture);
}

static void add_replay(const char *released, const char *name) {
    Bytes bytes = {0};
    Error error;
    Path from = path_of("%s/eaceb9d/replays/%s", RELEASED_DIRECTORY, released);
    Path to = path_of("%s/%s", replay_directory().text, name);
    assert_true(directory_create(replay_directory().text, &error));
    assert_true(file_read(from.text, 1 << 20, &bytes, &error));
    assert_true(file_replace(to.text, bytes.data, bytes.size, &error));
    bytes_free(&bytes);
}

TEST(replays_are_listed_with_their_outcomes_and_only_a_sound_one_opens) {
    MenuFixture *fixture = start_as_ada();
    choose(fixture, "Replays");
    assert_true(shows(fixture, "Play a match, and it will be here."));
    choose(fixture, "Back");

    add_replay("quest.replay", "auto-20240131-235900-First_Steps.replay");
    write_text(path_of("%s/broken.replay", replay_directory().text), "milk\n");
    choose(fixture, "Replays");
    wait_until_shown(fixture, "2024-01-31  23:59     First Steps\nQuest · left after 0 moves");
    assert_false(shows(fixture, "Play a match, and it will be here."));

    choose(fixture, "broken");
    RUN_FRAMES_UNTIL(fixture, fixture->context.toast.message.text[0]);
    assert_non_null(strstr(fixture->context.toast.message.text, "not a Snakefold replay"));
    assert_null(fixture->screens.game);
    choose(fixture, "2024-01-31  23:59     First Steps");
    RUN_FRAMES_UNTIL(fixture, fixture->screens.game);
    assert_string_equal(page_title(fixture), "none");
    menu_fixture_destroy(fixture);
}

TEST(the_players_page_lists_the_host_and_a_guest_whom_the_host_can_remove) {
    MenuFixture *fixture = start_as_ada();
    choose(fixture, "Split screen");
    // The gamepad's first press takes a place, and the keyboard's first part takes another.
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_W}});
    choose(fixture, "Play here");
    wait_until_shown(fixture, "Ada 2");
    assert_string_equal(page_title(fixture), "Lobby");
    choose(fixture, "Players");
    wait_until_shown(fixture, "0 points\nyou host \nAda");
    assert_true(shows(fixture, "0 points\nAda 2"));

    choose(fixture, "Ada");
    assert_string_equal(page_title(fixture), "Profile");
    choose(fixture, "Back");
    choose(fixture, "Ada 2");
    assert_string_equal(page_title(fixture), "Player");
    assert_true(shows(fixture, "Remove from the room"));
    assert_false(shows(fixture, "Ban for a day"));
    menu_fixture_destroy(fixture);
}

TEST(only_a_skin_that_has_been_earned_can_be_worn) {
    MenuFixture *fixture = start_as_ada();
    Context *context = &fixture->context;
    context_note_earned(context, 1 << ACHIEVEMENT_MIRRORED);
    choose(fixture, "Profile");
    choose(fixture, "Achievements and skins");
    assert_true(shows(fixture, "Locked\nOrigami\nFold an arena"));
    assert_true(shows(fixture, "Arrows\n★ Looking glass\nCome back mirrored"));

    choose(fixture, "Origami");
    assert_false(shows(fixture, "Worn"));
    choose(fixture, "Looking glass");
    assert_true(shows(fixture, "Worn\n★ Looking glass"));
    context_flush_storage(context);
    Preferences saved;
    assert_true(preferences_load(&saved, &(Error){0}));
    assert_int_equal(saved.skin, ACHIEVEMENT_MIRRORED + 1);
    menu_fixture_destroy(fixture);
}

TEST(a_quest_in_the_players_own_folder_is_under_quests_and_not_in_custom_game) {
    MenuFixture *fixture = start_as_ada();
    Path folder = path_for_user(USER_DATA, "maps");
    Path path = path_of("%s/mine.map", folder.text);
    assert_true(directory_create(folder.text, &(Error){0}));
    write_text(path, "name = My Own\nkind = quest\npar = 1\n[tiles]\n.@g.\n....\n....\n....\n");
    fixture->context.preferences.map = path;
    choose(fixture, "Custom game");

    assert_string_equal(fixture->context.preferences.map.text, "");
    // The player's own come last, which is one step back from the first.
    focus_on(fixture, "Map");
    tap(fixture, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_string_equal(fixture->context.preferences.map.text, "vast");
    fixture->context.preferences.map = (Path){0};
    choose(fixture, "Back");

    choose(fixture, "Quests");
    wait_until_shown(fixture, "Your own quests\n0 of 1 solved\nMy Own\npar 1");
    choose(fixture, "My Own");
    const PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    session_send_quest_command(play->connection->session,
                               (QuestCommand){.kind = QUEST_MOVE, .move.side = SIDE_EAST});
    RUN_FRAMES_UNTIL(fixture, play->quest.win.value != 0);
    leave_by_the_menu(fixture);
    choose(fixture, "Quests");
    wait_until_shown(fixture, "My Own\n★ 1 move");
    menu_fixture_destroy(fixture);
}

TEST(a_key_that_was_in_use_says_where_it_was_taken_from) {
    MenuFixture *fixture = start_as_ada();
    menu_open(&fixture->screens.main_menu, &KEYS_PAGE);
    choose(fixture, "W");
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_J}});
    run_frame(fixture);
    assert_string_equal(fixture->context.toast.message.text, "");
    choose(fixture, "J");
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_D}});
    run_frame(fixture);
    assert_string_equal(fixture->context.toast.message.text,
                        "D was in use, so “Right” is now on J.");
    menu_fixture_destroy(fixture);
}

RUN_TESTS(TEST_AT_HOME(a_quest_in_the_players_own_folder_is_under_quests_and_not_in_custom_game),
          TEST_AT_HOME(a_key_that_was_in_use_says_where_it_was_taken_from),
          TEST_AT_HOME(a_quest_shows_its_par_until_it_is_solved_and_then_its_moves),
          TEST_AT_HOME(a_leaderboard_says_how_to_get_on_it_and_then_lists_the_player),
          TEST_AT_HOME(replays_are_listed_with_their_outcomes_and_only_a_sound_one_opens),
          TEST_AT_HOME(the_players_page_lists_the_host_and_a_guest_whom_the_host_can_remove),
          TEST_AT_HOME(only_a_skin_that_has_been_earned_can_be_worn))
