// The pages that need a server outside the game.
#include "app_support/menu_fixture.h"
#include "app_support/remote_server.h"
#include "menu/pages.h"
#include "menu/record_page.h"

static MenuFixture *open_server_page(RemoteServer *remote, ServerSettings settings) {
    MenuFixture *fixture = menu_fixture_create();
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    remote_server_start(remote, settings);
    PlayRequest request = {0};
    SDL_strlcpy(request.server.text, address_text(remote->address).text, SERVER_TEXT_CAPACITY);
    menu_open_with(&fixture->screens.main_menu, &SERVER_PAGE, &request, sizeof request);
    return fixture;
}

static bool has_heard(const ChatLog *log, const char *words) {
    for (int i = 0; i < log->count; i++) {
        if (strstr(log->lines[i].chat.text, words)) {
            return true;
        }
    }
    return false;
}

TEST(a_servers_page_leads_to_its_leaderboards_and_a_player_there_can_vote_for_a_map) {
    RemoteServer remote = {0};
    MenuFixture *fixture = open_server_page(&remote, server_settings_defaults());
    choose(fixture, "Leaderboards");
    wait_until_shown(fixture, "Quests solved");
    assert_true(shows(fixture, server_settings_defaults().name));
    choose(fixture, "Back");

    choose(fixture, "Play");
    const PlayScreen *play = fixture->screens.game->play;
    RUN_FRAMES_UNTIL(fixture, play->screen.started && play->state == PLAY_ROUND);
    tap(fixture, SDL_CONTROLLER_BUTTON_START);
    choose(fixture, "Invite");
    assert_string_equal(page_title(fixture), "Invite friends");
    assert_true(shows(fixture, address_text(remote.address).text));
    choose(fixture, "Back");
    choose(fixture, "Players");
    wait_until_shown(fixture, "Next map…");
    assert_int_equal(play->state, PLAY_ROUND);
    choose(fixture, "Next map…");
    const RoomDescription *room = play->connection->session->room;
    Text map = text_of("%s", room->choices.items[room->choices.count - 1].name);
    choose(fixture, map.text);
    assert_string_equal(page_title(fixture), "none");
    RUN_FRAMES_UNTIL(fixture, has_heard(&play->chat.log, map.text));
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

TEST(a_host_has_a_link_to_give_and_is_asked_before_the_window_closes_on_a_guest) {
    RemoteServer remote = {0};
    ServerSettings settings = server_settings_defaults();
    SDL_strlcpy(settings.page.url, "https://example.org/snake/", sizeof settings.page.url);
    MenuFixture *fixture = open_server_page(&remote, settings);
    choose(fixture, "Private room");
    const PlayScreen *play = fixture->screens.game->play;
    wait_until_shown(fixture, "Code for friends");
    const Session *session = play->connection->session;
    const char *code = session_arena_code(session);
    assert_true(shows(fixture, text_of("example.org/snake/#%s", code).text));
    assert_true(screen_stack_ask_to_quit(&fixture->screens));

    PlayRequest request = {.server = play->connection->request.server, .guest = 1};
    SDL_strlcpy(request.hello.code, code, CODE_CAPACITY);
    Connection *guest = context_connect(&fixture->context, &request, (SessionOptions){0});
    RUN_FRAMES_UNTIL(fixture,
                     (connection_update(guest, clock_now()), session->room->people_count == 2));
    assert_false(screen_stack_ask_to_quit(&fixture->screens));
    assert_string_equal(page_title(fixture), "Leave?");
    assert_true(screen_stack_ask_to_quit(&fixture->screens));
    connection_end(guest);
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

TEST(a_profile_shows_what_each_round_did_to_the_rating_or_else_its_points) {
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Profile");
    wait_until_shown(fixture, "Latest rounds");
    const RecordPage *page = menu_state(&fixture->screens.main_menu);
    json_object_set_new(page->record, "history",
                        json_pack("[{si si si} {si si si sn}]", "place", 3, "players", 4,
                                  "rating_change", -12, "place", 1, "players", 2, "score", 1,
                                  "rating_change"));
    run_frame(fixture);
    assert_true(shows(fixture, "3 of 4 · rating -12"));
    assert_true(shows(fixture, "1 of 2 · 1 point"));
    menu_fixture_destroy(fixture);
}

RUN_TESTS(
    TEST_AT_HOME(a_servers_page_leads_to_its_leaderboards_and_a_player_there_can_vote_for_a_map),
    TEST_AT_HOME(a_host_has_a_link_to_give_and_is_asked_before_the_window_closes_on_a_guest),
    TEST_AT_HOME(a_profile_shows_what_each_round_did_to_the_rating_or_else_its_points))
