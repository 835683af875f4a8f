// Joining friends, taking a name among them, hiding their chat and answering their vote.
#include "app_support/home.h"
#include "app_support/menu_fixture.h"
#include "app_support/remote_server.h"
#include "mapfile/map_text.h"
#include "menu/pages.h"
#include "menu/server_browser.h"
#include "menu/typed_invitation.h"
#include "play/play_state.h"
#include "player_data/identity.h"

#include <string.h>

// The player has no name yet, and is on the page of a server where Bea is.
typedef struct {
    MenuFixture *fixture;
    RemoteServer remote;
    Connection *bea;
    ChatLog heard_by_bea;
} Evening;

#define RUN_BOTH_UNTIL(evening, condition)                                                         \
    RUN_FRAMES_UNTIL((evening)->fixture,                                                           \
                     (connection_update((evening)->bea, clock_now()), (condition)))

static Evening *start(Hello beas_hello) {
    Evening *evening = alloc_zeroed(1, sizeof *evening);
    evening->fixture = menu_fixture_create();
    Context *context = &evening->fixture->context;
    ServerSettings settings = server_settings_defaults();
    settings.per_address.players = 0;
    remote_server_start(&evening->remote, settings);
    PlayRequest request = {0};
    SDL_strlcpy(request.server.text, address_text(evening->remote.address).text,
                SERVER_TEXT_CAPACITY);
    menu_open_with(&evening->fixture->screens.main_menu, &SERVER_PAGE, &request, sizeof request);
    request.hello = beas_hello;
    SDL_strlcpy(request.hello.name, "Bea", NAME_CAPACITY);
    KeyPair keys = key_pair_derive(&context->keys, 1);
    evening->bea = connection_begin(&request, &keys, &context->local_servers,
                                    (SessionOptions){.chat = &evening->heard_by_bea});
    RUN_BOTH_UNTIL(evening, evening->bea->session && session_is_running(evening->bea->session));
    return evening;
}

static void finish(Evening *evening) {
    connection_end(evening->bea);
    menu_fixture_destroy(evening->fixture);
    remote_server_stop(&evening->remote);
    free(evening);
}

// Each letter has a frame of its own, as when a person types.
static void type(MenuFixture *fixture, const char *text) {
    for (; *text; text++) {
        SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = {*text}}});
        run_frame(fixture);
    }
}

static void press_enter(MenuFixture *fixture) {
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_RETURN}});
    run_frame(fixture);
}

static int times_in(const ChatLog *log, const char *words) {
    int count = 0;
    for (int i = 0; i < log->count; i++) {
        if (strstr(log->lines[i].chat.text, words)) {
            count++;
        }
    }
    return count;
}

static bool is_on(const Evening *evening, const char *page) {
    return strcmp(page_title(evening->fixture), page) == 0;
}

static Evening *join_by_link(void) {
    Evening *evening = start((Hello){.opens_private_arena = true, .wants_lobby = true});
    focus_on(evening->fixture, "Friend's code");
    type(evening->fixture,
         text_of("Come! http://%s/#%s.", address_text(evening->remote.address).text,
                 session_arena_code(evening->bea->session))
             .text);
    press_enter(evening->fixture);
    RUN_BOTH_UNTIL(evening, is_on(evening, "Your name"));
    return evening;
}

TEST(a_newcomer_with_a_link_chooses_a_name_once_and_can_change_it_in_the_room) {
    Evening *evening = join_by_link();
    MenuFixture *fixture = evening->fixture;
    const Session *bea = evening->bea->session;
    type(fixture, "bea");
    // The page would put a refused name back, and ask for it again.
    focus_on(fixture, "Colour");
    run_frame(fixture);
    run_frame(fixture);
    assert_string_equal(fixture->screens.game->play->asked_name, "");
    focus_on(fixture, "Name");
    press_enter(fixture);
    RUN_BOTH_UNTIL(evening, strstr(fixture->context.toast.message.text, "Someone else") &&
                                is_on(evening, "Your name"));
    type(fixture, "Ada");
    choose(fixture, "Join your friends");
    RUN_BOTH_UNTIL(evening, strcmp(bea->room->people[1].name, "Ada") == 0);
    assert_true(is_on(evening, "Lobby"));

    choose(fixture, "Players");
    choose(fixture, "Ada");
    type(fixture, " Two");
    choose(fixture, "Colour");
    choose(fixture, "Colour");
    const Profile *seen = &bea->replica->match.players[bea->room->people[1].seat].profile;
    RUN_BOTH_UNTIL(evening, strcmp(seen->name, "Ada Two") == 0 && seen->colour == 1);
    // No unfinished name was sent.
    assert_int_equal(times_in(&evening->heard_by_bea, "is now called"), 2);
    choose(fixture, "Identity");
    assert_true(shows(fixture, "Export"));
    assert_false(shows(fixture, "Import"));
    finish(evening);
}

TEST(the_offered_name_can_be_kept_and_a_silent_friends_chat_is_hidden_and_shown_again) {
    Evening *evening = join_by_link();
    MenuFixture *fixture = evening->fixture;
    choose(fixture, "Join your friends");
    run_frame(fixture);
    assert_true(is_on(evening, "Lobby"));
    PlayScreen *play = fixture->screens.game->play;
    assert_string_equal(fixture->context.preferences.name,
                        play->connection->session->room->own.name);

    choose(fixture, "Players");
    choose(fixture, "Bea");
    choose(fixture, "Hide their chat");
    session_say(evening->bea->session, "first");
    // The notice of this comes after the line.
    session_command(evening->bea->session, &(Command){COMMAND_SET_PROFILE, .name = "Bee"});
    RUN_BOTH_UNTIL(evening, times_in(&play->chat.log, "now called Bee"));
    choose(fixture, "Hide their chat");
    session_say(evening->bea->session, "second");
    RUN_BOTH_UNTIL(evening, times_in(&play->chat.log, "second"));
    assert_int_equal(times_in(&play->chat.log, "first"), 0);
    finish(evening);
}

static Path write_own_map(const char *stem, const char *settings, int side) {
    Path folder = path_for_user(USER_DATA, "maps");
    assert_true(directory_create(folder.text, &(Error){0}));
    Space *space = open_space(TOPOLOGY_TORUS, side, side, settings);
    Bytes text = {0};
    map_write(&space->map, &text);
    Path path = path_of("%s/%s.map", folder.text, stem);
    assert_true(file_create_whole(path.text, text.data, text.size, &(Error){0}));
    bytes_free(&text);
    space_destroy(space);
    return path;
}

static const char *toast_of(const MenuFixture *fixture) {
    return fixture->context.toast.message.text;
}

TEST(a_host_chooses_a_map_of_their_own_and_is_told_why_others_will_not_do) {
    Evening *evening = start((Hello){0});
    MenuFixture *fixture = evening->fixture;
    write_own_map("pond", "name = Pond\nmode = trails\n", 20);
    write_own_map("ocean", "name = Ocean\n", 130);
    write_text(write_own_map("draft", "", 8), "[tiles]\nxxx\nxxx\nxxx\n");
    write_text(write_own_map("riddle", "", 8), "kind = quest\n[tiles]\n@.g\n...\n...\n");
    choose(fixture, "Private room");
    wait_until_shown(fixture, "Choose a map…");
    const Session *session = fixture->screens.game->play->connection->session;
    choose(fixture, "Choose a map…");
    RUN_BOTH_UNTIL(evening,
                   shows(fixture, "draft") && shows(fixture, "Ocean") && shows(fixture, "Pond"));
    assert_false(shows(fixture, "riddle"));
    choose(fixture, "draft");
    assert_non_null(strstr(toast_of(fixture), "cannot be played yet. There is no room"));
    choose(fixture, "Ocean");
    assert_non_null(strstr(toast_of(fixture), "The map has 16900 cells"));
    choose(fixture, "Pond");
    RUN_BOTH_UNTIL(evening, session_is_on_host_map(session) && shows(fixture, "Map\nPond"));
    assert_true(is_on(evening, "Lobby"));
    assert_int_equal(session->room->settings.mode, MODE_TRAILS);
    assert_false(shows(fixture, "Report it"));
    choose(fixture, "Choose a map…");
    choose(fixture, "The server's");
    wait_until_shown(fixture, "Message in a Bottle");
    choose(fixture, "Message in a Bottle");
    RUN_BOTH_UNTIL(evening, strcmp(session->room->maps.items[0].id, "klein") == 0);
    finish(evening);
}

TEST(a_guest_sees_whose_map_it_is_and_can_keep_it_report_it_and_hide_its_words) {
    Evening *evening = join_by_link();
    MenuFixture *fixture = evening->fixture;
    choose(fixture, "Join your friends");
    Space *space = open_space(TOPOLOGY_KLEIN, 30, 20, "name = Pond\nauthor = B. Fish\n");
    assert_true(session_send_map(evening->bea->session, &space->map));
    space_destroy(space);
    RUN_BOTH_UNTIL(evening,
                   shows(fixture, "Pond") && shows(fixture, "Keep the map") &&
                       session_is_running(fixture->screens.game->play->connection->session));
    choose(fixture, "Keep the map");
    context_flush_storage(&fixture->context);
    assert_at_most(600, file_size(path_for_user(USER_DATA, "maps/pond.map").text));
    choose(fixture, "Report it");
    choose(fixture, "Send the report");
    RUN_BOTH_UNTIL(evening, strstr(toast_of(fixture), "Your report has been saved"));

    choose(fixture, "Players");
    choose(fixture, "Bea");
    choose(fixture, "Hide their chat");
    choose(fixture, "Back");
    choose(fixture, "Back");
    assert_true(shows(fixture, "A player's own") && !shows(fixture, "Pond"));
    choose(fixture, "Menu");
    assert_true(shows(fixture, "This map is from Bea") && shows(fixture, "Report the host's map"));
    finish(evening);
}

// It is hosted without opening the game to the network.
TEST(a_game_on_this_computer_opens_its_lobby_on_the_map_that_was_asked_for_whatever_its_size) {
    for (int side = 20; side <= 130; side += 110) {
        MenuFixture *fixture = menu_fixture_create();
        Text name = text_of("Side %d", side);
        PlayRequest request = {.hello.wants_lobby = true,
                               .room = room_settings_defaults(MODE_ARENA),
                               .lobby_map = write_own_map(
                                   text_of("own-%d", side).text,
                                   text_of("name = %s\nmode = survival\n", name.text).text, side)};
        screen_stack_show_game(&fixture->screens,
                               &play_screen_create(&fixture->context, &request)->screen);
        wait_until_shown(fixture, name.text);
        const Session *session = fixture->screens.game->play->connection->session;
        RUN_FRAMES_UNTIL(fixture, session->replica->space->map.width == side);
        assert_int_equal(session->room->settings.mode, MODE_SURVIVAL);
        assert_int_equal(session_is_on_host_map(session), side == 20);
        menu_fixture_destroy(fixture);
    }
}

TEST(a_map_in_custom_game_selects_its_mode_and_stays_when_that_is_changed) {
    MenuFixture *fixture = menu_fixture_create();
    Preferences *own = &fixture->context.preferences;
    Path path = write_own_map("pond", "name = Pond\nmode = trails\n", 20);
    own->map = path_of("vast");
    choose(fixture, "Custom game");
    choose(fixture, "Map");
    assert_int_equal(own->room.mode, MODE_TRAILS);
    choose(fixture, "Mode");
    assert_int_not_equal(own->room.mode, MODE_TRAILS);
    assert_string_equal(own->map.text, path.text);
    menu_fixture_destroy(fixture);
}

TEST(an_open_vote_is_answered_from_the_top_of_the_menu) {
    Evening *evening = start((Hello){0});
    MenuFixture *fixture = evening->fixture;
    choose(fixture, "Play");
    PlayScreen *play = fixture->screens.game->play;
    RUN_BOTH_UNTIL(evening, play->screen.started);
    tap(fixture, SDL_CONTROLLER_BUTTON_START);
    assert_false(shows(fixture, "Vote no"));
    session_command(evening->bea->session,
                    &(Command){COMMAND_VOTE_MAP, .maps = {"moebius"}, .map_count = 1});
    RUN_BOTH_UNTIL(evening, shows(fixture, "Resume\nPlay Möbius strip next?\nVote yes\nVote no"));
    choose(fixture, "Vote yes");
    RUN_BOTH_UNTIL(evening, times_in(&play->chat.log, "passed"));
    tap(fixture, SDL_CONTROLLER_BUTTON_START);
    assert_true(shows(fixture, "Resume") && !shows(fixture, "Vote no"));
    finish(evening);
}

TEST(a_code_and_a_link_are_told_apart_whatever_is_round_them) {
    static const char *const CASES[][3] = {
        {" kx7 m4d ", "kx7 m4d ", ""},
        {"#KX7M4D", "KX7M4D", ""},
        {"snakes", "", "snakes"},
        {"kx7m4d:8642", "", "kx7m4d:8642"},
        {"example.org/#KX7M4D", "", "example.org/#KX7M4D"},
        {"Room #2 is at https://example.org/#KX7M4D, see you", "", "https://example.org/#KX7M4D"},
        {"", "", ""}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        TypedInvitation read = typed_invitation_read(CASES[i][0]);
        assert_string_equal(read.code, CASES[i][1]);
        assert_string_equal(read.server.text, CASES[i][2]);
    }
}

// The page is filled in by hand, since opening it would search the local network.
TEST(a_code_in_the_field_for_an_address_goes_to_the_only_server_in_the_list) {
    Evening *evening = start((Hello){.opens_private_arena = true, .wants_lobby = true});
    MenuFixture *fixture = evening->fixture;
    Page unopened = SERVERS_PAGE;
    unopened.open = NULL;
    menu_open(&fixture->screens.main_menu, &unopened);
    type(fixture, session_arena_code(evening->bea->session));
    press_enter(fixture);
    assert_non_null(strstr(fixture->context.toast.message.text, "Ask your friend for the link"));
    ServerBrowser *browser = menu_state(&fixture->screens.main_menu);
    browser->listings[browser->count++] =
        (Listing){.server = evening->bea->request.server, .origin = "Recent"};
    press_enter(fixture);
    RUN_BOTH_UNTIL(evening, evening->bea->session->room->people_count == 2);
    finish(evening);
}

TEST(default_names_are_short_and_mostly_differ_in_their_first_three_letters) {
    enum { PLAYERS = 40 };
    char names[PLAYERS][NAME_CAPACITY];
    int alike = 0;
    for (int i = 0; i < PLAYERS; i++) {
        identity_name(&(KeyPair){.public = key_from_hash(&i, sizeof i)}, &(Preferences){0},
                      names[i]);
        assert_in_range(strlen(names[i]), 8, 11);
        for (int other = 0; other < i; other++) {
            alike += strncmp(names[i], names[other], 3) == 0;
        }
    }
    // One pair in a hundred is expected.
    assert_in_range(alike, 0, PLAYERS * (PLAYERS - 1) / 2 / 50);
}

RUN_TESTS(
    TEST_AT_HOME(a_newcomer_with_a_link_chooses_a_name_once_and_can_change_it_in_the_room),
    TEST_AT_HOME(the_offered_name_can_be_kept_and_a_silent_friends_chat_is_hidden_and_shown_again),
    TEST_AT_HOME(a_host_chooses_a_map_of_their_own_and_is_told_why_others_will_not_do),
    TEST_AT_HOME(a_guest_sees_whose_map_it_is_and_can_keep_it_report_it_and_hide_its_words),
    TEST_AT_HOME(
        a_game_on_this_computer_opens_its_lobby_on_the_map_that_was_asked_for_whatever_its_size),
    TEST_AT_HOME(a_map_in_custom_game_selects_its_mode_and_stays_when_that_is_changed),
    TEST_AT_HOME(an_open_vote_is_answered_from_the_top_of_the_menu),
    cmocka_unit_test(a_code_and_a_link_are_told_apart_whatever_is_round_them),
    TEST_AT_HOME(a_code_in_the_field_for_an_address_goes_to_the_only_server_in_the_list),
    cmocka_unit_test(default_names_are_short_and_mostly_differ_in_their_first_three_letters))
