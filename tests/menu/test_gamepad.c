// The real menus and controls, worked by one of SDL's virtual gamepads.
#include "app_support/menu_fixture.h"
#include "menu/pages.h"
#include "player_data/identity.h"

#include <arpa/inet.h>
#include <unistd.h>

static const SDL_GameControllerButton A = SDL_CONTROLLER_BUTTON_A;
static const SDL_GameControllerButton B = SDL_CONTROLLER_BUTTON_B;
static const SDL_GameControllerButton UP = SDL_CONTROLLER_BUTTON_DPAD_UP;
static const SDL_GameControllerButton DOWN = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
static const SDL_GameControllerButton LEFT = SDL_CONTROLLER_BUTTON_DPAD_LEFT;
static const SDL_GameControllerButton RIGHT = SDL_CONTROLLER_BUTTON_DPAD_RIGHT;

static void push_stick(MenuFixture *fixture, Sint16 x, Sint16 y) {
    fixture->action = ACTION_NONE;
    SDL_JoystickSetVirtualAxis(fixture->pad, SDL_CONTROLLER_AXIS_LEFTX, x);
    SDL_JoystickSetVirtualAxis(fixture->pad, SDL_CONTROLLER_AXIS_LEFTY, y);
    run_frame(fixture);
}

static void assert_leads(MenuFixture *fixture, const char *from, SDL_GameControllerButton direction,
                         const char *to) {
    focus_on(fixture, from);
    tap(fixture, direction);
    assert_string_equal(focused_label(fixture), to);
}

TEST(the_direction_pad_moves_the_focus_as_the_page_is_laid_out) {
    MenuFixture *fixture = menu_fixture_create();
    assert_leads(fixture, "Play", DOWN, "Custom game");
    assert_leads(fixture, "Custom game", RIGHT, "Split screen");
    assert_leads(fixture, "Split screen", RIGHT, "Split screen");
    assert_leads(fixture, "Leaderboards", DOWN, "Help");
    assert_leads(fixture, "Help", LEFT, "Settings");
    assert_leads(fixture, "Help", DOWN, "Play");
    assert_leads(fixture, "Play", UP, "Settings");
    menu_fixture_destroy(fixture);
}

TEST(a_gamepad_plugged_in_late_changes_a_setting) {
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Settings");
    focus_on(fixture, "Interface size");
    push_stick(fixture, 0, 30000);
    push_stick(fixture, 0, 0);
    assert_string_equal(focused_label(fixture), "Sound volume");
    tap(fixture, LEFT);
    tap(fixture, LEFT);
    storage_flush(&fixture->context.storage);
    Preferences saved;
    Error error;
    assert_true(preferences_load(&saved, &error));
    assert_int_equal(saved.volume, 50);
    tap(fixture, B);
    assert_string_equal(page_title(fixture), "Title");
    menu_fixture_destroy(fixture);
}

TEST(a_setting_that_cannot_be_saved_still_acts_and_the_player_is_told) {
    MenuFixture *fixture = menu_fixture_create();
    Error error;
    assert_true(directory_create(path_for_user(USER_CONFIG, "settings.ini").text, &error));
    choose(fixture, "Settings");
    choose(fixture, "Steady camera, four-way steering");
    storage_flush(&fixture->context.storage);
    assert_true(fixture->context.preferences.steady_camera);
    assert_non_null(strstr(fixture->context.toast.message.text, "The settings were not saved"));
    menu_fixture_destroy(fixture);
}

TEST(an_import_replaces_the_key_and_the_name_and_play_then_starts_a_match) {
    MenuFixture *fixture = menu_fixture_create();
    Context *context = &fixture->context;
    Error error;
    KeyPair ada;
    assert_true(key_pair_load(home_path("ada.key").text, &ada, &error));
    assert_true(identity_export(home_path("snakefold-identity.key").text, &ada,
                                &(Preferences){"Ada"}, &error));
    context->is_newcomer = true;
    menu_open(&fixture->screens.main_menu, &IDENTITY_PAGE);
    choose(fixture, "Import");
    storage_flush(&context->storage);
    assert_memory_equal(&context->keys, &ada, sizeof ada);
    assert_string_equal(context->preferences.name, "Ada");
    assert_non_null(strstr(context->toast.message.text, "Imported"));
    assert_false(newcomer_is_marked());
    choose(fixture, "Back");
    choose(fixture, "Play");
    assert_false(play_teaches(fixture->screens.game->play));
    menu_fixture_destroy(fixture);
}

TEST(the_stick_steers_once_for_each_push_and_unplugging_lets_go) {
    MenuFixture *fixture = menu_fixture_create();
    const Controls *controls = &fixture->context.controls;
    // The presses start nothing on this page, where no skin has been earned.
    menu_open(&fixture->screens.main_menu, &SKINS_PAGE);
    push_stick(fixture, -8000, 0);
    assert_int_equal(fixture->action, ACTION_NONE);
    push_stick(fixture, -25000, 0);
    assert_int_equal(fixture->action, ACTION_LEFT);
    push_stick(fixture, -30000, 2000);
    assert_int_equal(fixture->action, ACTION_NONE);
    set_button(fixture, A, true);
    assert_int_equal(fixture->action, ACTION_BOOST);
    assert_true(controls_is_held(controls, ACTION_LEFT) &&
                controls_is_held(controls, ACTION_BOOST));
    assert_string_equal(controls_label(controls, ACTION_BOOST).text, "A");

    unplug(fixture);
    assert_false(controls_is_held(controls, ACTION_LEFT) ||
                 controls_is_held(controls, ACTION_BOOST));
    assert_string_equal(controls_label(controls, ACTION_BOOST).text, "Space");
    plug_in(fixture);
    tap(fixture, UP);
    assert_int_equal(fixture->action, ACTION_UP);
    menu_fixture_destroy(fixture);
}

TEST(the_keyboard_on_the_screen_fills_in_a_field) {
    MenuFixture *fixture = menu_fixture_create();
    menu_open(&fixture->screens.main_menu, &IDENTITY_PAGE);
    Path *typed = menu_state(&fixture->screens.main_menu);
    *typed = (Path){0};
    choose(fixture, "File");
    assert_string_equal(page_title(fixture), "Type");
    choose(fixture, "b");
    choose(fixture, "o");
    choose(fixture, "o");
    choose(fixture, "t");
    assert_string_equal(typed->text, "boot");
    choose(fixture, "Erase");
    tap(fixture, B);
    assert_string_equal(page_title(fixture), "Identity");
    assert_string_equal(typed->text, "boo");
    menu_fixture_destroy(fixture);
}

TEST(cancelling_a_connection_returns_to_the_servers_page) {
    int silent = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_int_equal(bind(silent, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(silent, (struct sockaddr *)&address, &size), 0);
    Text server = text_of("127.0.0.1:%d", ntohs(address.sin_port));

    MenuFixture *fixture = menu_fixture_create();
    Menu *menu = &fixture->screens.main_menu;
    PlayRequest request = {0};
    SDL_strlcpy(request.server.text, server.text, SERVER_TEXT_CAPACITY);
    menu_open_with(menu, &SERVER_PAGE, &request, sizeof request);
    choose(fixture, "Play");
    assert_string_equal(page_title(fixture), "none");
    tap(fixture, B);
    assert_string_equal(page_title(fixture), "Server");
    assert_null(fixture->screens.game);
    assert_string_equal(((PlayRequest *)menu_state(menu))->server.text, server.text);
    tap(fixture, B);
    assert_string_equal(page_title(fixture), "Title");
    menu_fixture_destroy(fixture);
    close(silent);
}

TEST(a_button_can_be_changed_and_the_action_that_had_it_gets_the_old_one) {
    MenuFixture *fixture = menu_fixture_create();
    menu_open(&fixture->screens.main_menu, &KEYS_PAGE);
    // A key is labelled A too, but it comes before Boost's row, which starts with Space.
    focus_on(fixture, "Space");
    choose(fixture, "A");
    tap(fixture, SDL_CONTROLLER_BUTTON_Y);
    storage_flush(&fixture->context.storage);
    Preferences saved;
    assert_true(preferences_load(&saved, &(Error){0}));
    assert_int_equal(saved.bindings.buttons[ACTION_BOOST], SDL_CONTROLLER_BUTTON_Y);
    assert_int_equal(saved.bindings.buttons[ACTION_VIEW], A);
    assert_string_equal(
        fixture->context.toast.message.text,
        text_of("Y was in use, so “%s” is now on A.", translated(ACTIONS[ACTION_VIEW].title)).text);
    tap(fixture, SDL_CONTROLLER_BUTTON_Y);
    assert_int_equal(fixture->action, ACTION_BOOST);
    menu_fixture_destroy(fixture);
}

TEST(each_gamepad_at_a_split_screen_joins_with_one_press_and_steers_only_its_own_player) {
    MenuFixture *fixture = menu_fixture_create();
    const Context *context = &fixture->context;
    menu_open(&fixture->screens.main_menu, &SPLIT_SCREEN_PAGE);
    tap(fixture, A);
    SDL_Joystick *first = fixture->pad;
    plug_in(fixture);
    tap(fixture, SDL_CONTROLLER_BUTTON_X);
    tap(fixture, SDL_CONTROLLER_BUTTON_X);
    assert_string_equal(page_title(fixture), "Split screen");
    assert_int_equal(local_players_guests(&context->local_players), 1);
    push_stick(fixture, -30000, 0);
    SDL_Event press = {.cbutton = {SDL_CONTROLLERBUTTONDOWN, .which = SDL_JoystickInstanceID(first),
                                   .button = RIGHT}};
    for (int player = 0; player < 2; player++) {
        Bindings bindings;
        Controls own = local_players_controls_of(&context->local_players, player,
                                                 &context->controls, &bindings);
        assert_int_equal(controls_is_held(&own, ACTION_LEFT), player == 1);
        assert_int_equal(controls_action_of(&own, &press), player ? ACTION_NONE : ACTION_RIGHT);
    }
    tap(fixture, B);
    assert_int_equal(local_players_guests(&context->local_players), 0);
    unplug(fixture);
    fixture->pad = first;
    fixture->device = 0;
    menu_fixture_destroy(fixture);
}

RUN_TESTS(TEST_AT_HOME(the_direction_pad_moves_the_focus_as_the_page_is_laid_out),
          TEST_AT_HOME(a_button_can_be_changed_and_the_action_that_had_it_gets_the_old_one),
          TEST_AT_HOME(
              each_gamepad_at_a_split_screen_joins_with_one_press_and_steers_only_its_own_player),
          TEST_AT_HOME(a_gamepad_plugged_in_late_changes_a_setting),
          TEST_AT_HOME(a_setting_that_cannot_be_saved_still_acts_and_the_player_is_told),
          TEST_AT_HOME(an_import_replaces_the_key_and_the_name_and_play_then_starts_a_match),
          TEST_AT_HOME(the_stick_steers_once_for_each_push_and_unplugging_lets_go),
          TEST_AT_HOME(the_keyboard_on_the_screen_fills_in_a_field),
          TEST_AT_HOME(cancelling_a_connection_returns_to_the_servers_page))
