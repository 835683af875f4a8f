// Each failure has a first button that works, and the way back leads to the same room.
#include "app_support/menu_fixture.h"
#include "app_support/remote_server.h"
#include "menu/pages.h"
#include "play/split_screen.h"

static const Hello HOSTING = {.opens_private_arena = true, .wants_lobby = true};

static PlayRequest request_to(const RemoteServer *remote, Hello hello) {
    PlayRequest request = {.hello = hello};
    SDL_strlcpy(request.server.text, address_text(remote->address).text, SERVER_TEXT_CAPACITY);
    return request;
}

static MenuFixture *join(const RemoteServer *remote, Hello hello) {
    MenuFixture *fixture = menu_fixture_create();
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    PlayRequest request = request_to(remote, hello);
    screen_stack_show_game(&fixture->screens, split_screen_create(&fixture->context, &request));
    return fixture;
}

static Session *session_of(const MenuFixture *fixture) {
    return fixture->screens.game->play->connection->session;
}

static bool says_reconnecting(const MenuFixture *fixture) {
    return strstr((const char *)fixture->shown.data, "Reconnecting") != NULL;
}

static void press_first_button(MenuFixture *fixture, const char *label) {
    wait_until_shown(fixture, "Not connected");
    assert_string_equal(focused_label(fixture), label);
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
    RUN_FRAMES_UNTIL(fixture, fixture->screens.game->started);
}

// Returns once Bea is in the room that the hello asks for.
static Connection *join_as_bea(MenuFixture *fixture, const RemoteServer *remote, Hello hello) {
    KeyPair keys = key_pair_generate();
    PlayRequest request = request_to(remote, hello);
    SDL_strlcpy(request.hello.name, "Bea", NAME_CAPACITY);
    Connection *bea =
        connection_begin(&request, &keys, &fixture->context.local_servers, (SessionOptions){0});
    RUN_FRAMES_UNTIL(fixture, (connection_update(bea, clock_now()),
                               bea->session && bea->session->state == SESSION_PLAYING));
    return bea;
}

static void follow_invitation(MenuFixture *fixture, const Connection *host) {
    PlayRequest request = {.server = host->request.server};
    memcpy(request.hello.code, session_arena_code(host->session), CODE_CAPACITY);
    screen_stack_show_game(&fixture->screens, split_screen_create(&fixture->context, &request));
}

TEST(a_closed_room_leads_to_a_new_one_and_a_lost_connection_back_to_that) {
    RemoteServer remote = {0};
    remote_server_start(&remote, server_settings_defaults());
    MenuFixture *fixture = join(&remote, (Hello){.code = "BCDFGH"});
    press_first_button(fixture, "Open a new room");
    wait_until_shown(fixture, "Lobby");
    Text code = text_of("%s", session_arena_code(session_of(fixture)));
    Connection *bea = join_as_bea(
        fixture, &remote, connection_way_back(fixture->screens.game->play->connection).hello);

    choose(fixture, "Players");
    session_lose_connection(session_of(fixture), "", clock_now());
    run_frame(fixture);
    assert_true(says_reconnecting(fixture));
    RUN_FRAMES_UNTIL(fixture, !says_reconnecting(fixture));
    assert_string_equal(page_title(fixture), "Players");

    session_end(session_of(fixture), "The connection was lost.");
    press_first_button(fixture, "Try again");
    assert_string_equal(session_arena_code(session_of(fixture)), code.text);
    connection_end(bea);
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

TEST(a_kick_leads_to_a_public_game_and_the_records_then_open_on_that_server) {
    RemoteServer remote = {0};
    ServerSettings settings = server_settings_defaults();
    SDL_strlcpy(settings.name, "The Attic", sizeof settings.name);
    remote_server_start(&remote, settings);
    MenuFixture *fixture = menu_fixture_create();
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    Connection *bea = join_as_bea(fixture, &remote, HOSTING);
    follow_invitation(fixture, bea);
    wait_until_shown(fixture, "Lobby");
    session_command(bea->session,
                    &(Command){.kind = COMMAND_KICK, .player = session_of(fixture)->room->own.id});
    connection_update(bea, clock_now());
    press_first_button(fixture, "Play a public game");
    assert_string_equal(session_arena_code(session_of(fixture)), "");

    screen_stack_show_title(&fixture->screens);
    choose(fixture, "Leaderboards");
    wait_until_shown(fixture, "The Attic");
    connection_end(bea);
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

TEST(a_full_server_leads_to_bots_and_can_be_tried_again) {
    RemoteServer remote = {0};
    ServerSettings settings = server_settings_defaults();
    settings.max_players = 1;
    remote_server_start(&remote, settings);
    MenuFixture *fixture = menu_fixture_create();
    Connection *bea = join_as_bea(fixture, &remote, HOSTING);
    follow_invitation(fixture, bea);
    wait_until_shown(fixture, "Play against bots\nTry again");
    press_first_button(fixture, "Play against bots");
    connection_end(bea);
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

TEST(a_full_room_can_be_watched) {
    RemoteServer remote = {0};
    ServerSettings settings = server_settings_defaults();
    settings.modes[MODE_ARENA].seats = settings.game.seats = 1;
    remote_server_start(&remote, settings);
    MenuFixture *fixture = menu_fixture_create();
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    Connection *bea = join_as_bea(fixture, &remote, HOSTING);
    follow_invitation(fixture, bea);
    press_first_button(fixture, "Watch");
    assert_string_equal(session_arena_code(session_of(fixture)), session_arena_code(bea->session));
    assert_int_equal(session_of(fixture)->seat, SNAKE_NONE);
    connection_end(bea);
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

TEST(another_version_leads_to_bots_and_the_records_then_open_on_this_computer) {
    RemoteServer remote = {0};
    remote_server_start(&remote, server_settings_defaults());
    MenuFixture *fixture = join(&remote, (Hello){.version = PROTOCOL_VERSION - 1});
    fixture->context.preferences.last_played_online = true;
    press_first_button(fixture, "Play against bots");
    assert_true(play_is_offline(fixture->screens.game->play));
    assert_false(fixture->context.preferences.last_played_online);
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

TEST(a_wrong_password_is_asked_for_again_in_an_empty_field) {
    RemoteServer remote = {0};
    ServerSettings settings = server_settings_defaults();
    SDL_strlcpy(settings.password, "right", sizeof settings.password);
    remote_server_start(&remote, settings);
    MenuFixture *fixture = join(&remote, (Hello){.password = "wrong"});
    wait_until_shown(fixture, "That is not this server's password.");
    assert_string_equal(focused_label(fixture), "Password");
    screen_stack_handle_event(&fixture->screens,
                              &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "right"}});
    choose(fixture, "Join");
    RUN_FRAMES_UNTIL(fixture, fixture->screens.game->started);
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

RUN_TESTS(TEST_AT_HOME(a_closed_room_leads_to_a_new_one_and_a_lost_connection_back_to_that),
          TEST_AT_HOME(a_kick_leads_to_a_public_game_and_the_records_then_open_on_that_server),
          TEST_AT_HOME(a_full_server_leads_to_bots_and_can_be_tried_again),
          TEST_AT_HOME(a_full_room_can_be_watched),
          TEST_AT_HOME(another_version_leads_to_bots_and_the_records_then_open_on_this_computer),
          TEST_AT_HOME(a_wrong_password_is_asked_for_again_in_an_empty_field))
