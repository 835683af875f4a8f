// The real menus and controls, worked by one of SDL's virtual gamepads.
#include "app/screen_stack.h"
#include "app_support/home.h"
#include "menu/pages.h"
#include "player_data/identity.h"

#include <arpa/inet.h>
#include <unistd.h>

enum {
    A = SDL_CONTROLLER_BUTTON_A,
    B = SDL_CONTROLLER_BUTTON_B,
    UP = SDL_CONTROLLER_BUTTON_DPAD_UP,
    DOWN = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
    LEFT = SDL_CONTROLLER_BUTTON_DPAD_LEFT,
    RIGHT = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
};

typedef struct {
    Context context;
    ScreenStack screens;
    int device;
    SDL_Joystick *pad;
    // The last that any event started.
    Action action;
} MenuFixture;

static void run_frame(MenuFixture *fixture) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        controls_note_event(&fixture->context.controls, &event);
        Action action = controls_action_of(&fixture->context.controls, &event);
        fixture->action = action == ACTION_NONE ? fixture->action : action;
        screen_stack_handle_event(&fixture->screens, &event);
    }
    screen_stack_update(&fixture->screens, clock_now(), 0);
    canvas_begin(&fixture->context.canvas, 160, 90);
    screen_stack_run_menu(&fixture->screens);
}

static void plug_in(MenuFixture *fixture) {
    fixture->device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                SDL_CONTROLLER_AXIS_MAX, RIGHT + 1, 0);
    fixture->pad = SDL_JoystickOpen(fixture->device);
    assert_non_null(fixture->pad);
    run_frame(fixture);
}

static void unplug(MenuFixture *fixture) {
    SDL_JoystickClose(fixture->pad);
    assert_int_equal(SDL_JoystickDetachVirtual(fixture->device), 0);
    run_frame(fixture);
}

// The title is up before there is any gamepad.
static MenuFixture *fixture_create(void) {
    MenuFixture *fixture = alloc_zeroed(1, sizeof *fixture);
    Context *context = &fixture->context;
    context->options = (RunOptions){.width = 160, .height = 90, .view = VIEW_OF_MAP};
    Error error;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (!keys_start(&error) || !preferences_load(&context->preferences, &error) ||
        !identity_load(&context->keys, &error) || !context_open(context, &error)) {
        fail_msg("%s", error.text);
    }
    screen_stack_init(&fixture->screens, context);
    screen_stack_show_title(&fixture->screens);
    run_frame(fixture);
    plug_in(fixture);
    return fixture;
}

static void fixture_destroy(MenuFixture *fixture) {
    unplug(fixture);
    screen_stack_free(&fixture->screens);
    storage_flush(&fixture->context.storage);
    context_close(&fixture->context);
    free(fixture);
}

static void set_button(MenuFixture *fixture, int button, bool down) {
    SDL_JoystickSetVirtualButton(fixture->pad, button, down);
    run_frame(fixture);
}

static void tap(MenuFixture *fixture, int button, int times) {
    for (int i = 0; i < 2 * times; i++) {
        set_button(fixture, button, i % 2 == 0);
    }
}

static void push_stick(MenuFixture *fixture, Sint16 x, Sint16 y) {
    fixture->action = ACTION_NONE;
    SDL_JoystickSetVirtualAxis(fixture->pad, SDL_CONTROLLER_AXIS_LEFTX, x);
    SDL_JoystickSetVirtualAxis(fixture->pad, SDL_CONTROLLER_AXIS_LEFTY, y);
    run_frame(fixture);
}

static const char *page_title(MenuFixture *fixture) {
    const Menu *menu = screen_stack_menu(&fixture->screens);
    return menu ? menu->stack[menu->depth - 1].page->title : "none";
}

TEST(a_gamepad_plugged_in_late_changes_a_setting) {
    MenuFixture *fixture = fixture_create();
    tap(fixture, DOWN, 5);
    tap(fixture, RIGHT, 1);
    tap(fixture, A, 1);
    assert_string_equal(page_title(fixture), "Settings");
    for (int i = 0; i < 2; i++) {
        push_stick(fixture, 0, 30000);
        push_stick(fixture, 0, 0);
    }
    tap(fixture, LEFT, 2);
    storage_flush(&fixture->context.storage);
    Preferences saved;
    Error error;
    assert_true(preferences_load(&saved, &error));
    assert_int_equal(saved.volume, 50);
    tap(fixture, B, 1);
    assert_string_equal(page_title(fixture), "Title");
    fixture_destroy(fixture);
}

TEST(a_setting_that_cannot_be_saved_still_acts_and_the_player_is_told) {
    MenuFixture *fixture = fixture_create();
    Error error;
    assert_true(directory_create(path_for_user(USER_CONFIG, "settings.ini").text, &error));
    menu_open(&fixture->screens.main_menu, &SETTINGS_PAGE);
    tap(fixture, A, 1);
    storage_flush(&fixture->context.storage);
    assert_true(fixture->context.preferences.steady_camera);
    assert_non_null(strstr(fixture->context.toast.message.text, "The settings were not saved"));
    fixture_destroy(fixture);
}

TEST(an_import_replaces_the_key_and_the_name_in_the_running_game) {
    MenuFixture *fixture = fixture_create();
    Context *context = &fixture->context;
    Error error;
    KeyPair ada;
    assert_true(key_pair_load(home_path("ada.key").text, &ada, &error));
    assert_true(identity_export(home_path("snakefold-identity.key").text, &ada,
                                &(Preferences){"Ada"}, &error));
    menu_open(&fixture->screens.main_menu, &IDENTITY_PAGE);
    tap(fixture, DOWN, 1);
    tap(fixture, RIGHT, 1);
    tap(fixture, A, 1);
    storage_flush(&context->storage);
    assert_memory_equal(&context->keys, &ada, sizeof ada);
    assert_string_equal(context->preferences.name, "Ada");
    assert_non_null(strstr(context->toast.message.text, "Imported"));
    fixture_destroy(fixture);
}

TEST(the_stick_steers_once_for_each_push_and_unplugging_lets_go) {
    MenuFixture *fixture = fixture_create();
    const Controls *controls = &fixture->context.controls;
    // A page on which the presses start nothing.
    menu_open(&fixture->screens.main_menu, &HELP_PAGE);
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
    tap(fixture, UP, 1);
    assert_int_equal(fixture->action, ACTION_UP);
    fixture_destroy(fixture);
}

TEST(the_keyboard_on_the_screen_fills_in_a_field) {
    MenuFixture *fixture = fixture_create();
    menu_open(&fixture->screens.main_menu, &IDENTITY_PAGE);
    Path *typed = menu_state(&fixture->screens.main_menu);
    *typed = (Path){0};
    tap(fixture, A, 1);
    assert_string_equal(page_title(fixture), "Type");
    tap(fixture, RIGHT, 1);
    tap(fixture, A, 1);
    tap(fixture, DOWN, 1);
    tap(fixture, A, 3);
    assert_string_equal(typed->text, "booo");
    // Down to Back, and along to Erase.
    tap(fixture, DOWN, 5);
    tap(fixture, RIGHT, 2);
    tap(fixture, A, 1);
    tap(fixture, B, 1);
    assert_string_equal(page_title(fixture), "Identity");
    assert_string_equal(typed->text, "boo");
    fixture_destroy(fixture);
}

TEST(cancelling_a_connection_returns_to_the_servers_page) {
    int silent = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_int_equal(bind(silent, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(silent, (struct sockaddr *)&address, &size), 0);
    Path server = path_of("127.0.0.1:%d", ntohs(address.sin_port));

    MenuFixture *fixture = fixture_create();
    Menu *menu = &fixture->screens.main_menu;
    PlayRequest request = {0};
    SDL_strlcpy(request.server.text, server.text, SERVER_TEXT_CAPACITY);
    menu_open_with(menu, &SERVER_PAGE, &request, sizeof request);
    tap(fixture, A, 1);
    assert_string_equal(page_title(fixture), "none");
    tap(fixture, B, 1);
    assert_string_equal(page_title(fixture), "Server");
    assert_null(fixture->screens.game);
    assert_string_equal(((PlayRequest *)menu_state(menu))->server.text, server.text);
    tap(fixture, B, 1);
    assert_string_equal(page_title(fixture), "Title");
    fixture_destroy(fixture);
    close(silent);
}

TEST(a_button_can_be_changed_and_the_action_that_had_it_gets_the_old_one) {
    MenuFixture *fixture = fixture_create();
    menu_open(&fixture->screens.main_menu, &KEYS_PAGE);
    run_frame(fixture);
    tap(fixture, DOWN, ACTION_BOOST);
    tap(fixture, RIGHT, KEYS_PER_ACTION);
    tap(fixture, A, 1);
    tap(fixture, SDL_CONTROLLER_BUTTON_Y, 1);
    storage_flush(&fixture->context.storage);
    Preferences saved;
    assert_true(preferences_load(&saved, &(Error){0}));
    assert_int_equal(saved.bindings.buttons[ACTION_BOOST], SDL_CONTROLLER_BUTTON_Y);
    assert_int_equal(saved.bindings.buttons[ACTION_VIEW], A);
    tap(fixture, SDL_CONTROLLER_BUTTON_Y, 1);
    assert_int_equal(fixture->action, ACTION_BOOST);
    fixture_destroy(fixture);
}

TEST(each_gamepad_on_the_sofa_joins_with_one_press_and_steers_only_its_own_player) {
    MenuFixture *fixture = fixture_create();
    const Context *context = &fixture->context;
    menu_open(&fixture->screens.main_menu, &SOFA_PAGE);
    tap(fixture, A, 1);
    SDL_Joystick *first = fixture->pad;
    plug_in(fixture);
    tap(fixture, SDL_CONTROLLER_BUTTON_X, 2);
    assert_string_equal(page_title(fixture), "Split screen");
    assert_int_equal(sofa_guests(&context->sofa), 1);
    push_stick(fixture, -30000, 0);
    SDL_Event press = {.cbutton = {SDL_CONTROLLERBUTTONDOWN, .which = SDL_JoystickInstanceID(first),
                                   .button = RIGHT}};
    for (int player = 0; player < 2; player++) {
        Bindings bindings;
        Controls own = sofa_controls_of(&context->sofa, player, &context->controls, &bindings);
        assert_int_equal(controls_is_held(&own, ACTION_LEFT), player == 1);
        assert_int_equal(controls_action_of(&own, &press), player ? ACTION_NONE : ACTION_RIGHT);
    }
    tap(fixture, B, 1);
    assert_int_equal(sofa_guests(&context->sofa), 0);
    unplug(fixture);
    fixture->pad = first;
    fixture->device = 0;
    fixture_destroy(fixture);
}

RUN_TESTS(
    TEST_AT_HOME(a_button_can_be_changed_and_the_action_that_had_it_gets_the_old_one),
    TEST_AT_HOME(each_gamepad_on_the_sofa_joins_with_one_press_and_steers_only_its_own_player),
    TEST_AT_HOME(a_gamepad_plugged_in_late_changes_a_setting),
    TEST_AT_HOME(a_setting_that_cannot_be_saved_still_acts_and_the_player_is_told),
    TEST_AT_HOME(an_import_replaces_the_key_and_the_name_in_the_running_game),
    TEST_AT_HOME(the_stick_steers_once_for_each_push_and_unplugging_lets_go),
    TEST_AT_HOME(the_keyboard_on_the_screen_fills_in_a_field),
    TEST_AT_HOME(cancelling_a_connection_returns_to_the_servers_page))
