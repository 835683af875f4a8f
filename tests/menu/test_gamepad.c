// The real menus and controls, worked by one of SDL's virtual gamepads.
#include "app/identity.h"
#include "app_support/home.h"
#include "menu/pages.h"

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
    App app;
    Menu menu;
    int device;
    SDL_Joystick *pad;
    // The last that any event started.
    Action action;
} Couch;

static void run_frame(Couch *couch) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        controls_note_event(&couch->app.controls, &event);
        Action action = controls_action_of(&couch->app.controls, &event);
        couch->action = action == ACTION_NONE ? couch->action : action;
        menu_handle_event(&couch->menu, &event);
    }
    if (couch->menu.screen) {
        couch->menu.screen->update(couch->menu.screen, clock_now(), 0);
    }
    menu_update(&couch->menu, clock_now());
    canvas_begin(&couch->app.canvas, 160, 90);
    menu_draw(&couch->menu, clock_now());
}

static void plug_in(Couch *couch) {
    couch->device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                              SDL_CONTROLLER_AXIS_MAX, RIGHT + 1, 0);
    couch->pad = SDL_JoystickOpen(couch->device);
    assert_non_null(couch->pad);
    run_frame(couch);
}

static void unplug(Couch *couch) {
    SDL_JoystickClose(couch->pad);
    assert_int_equal(SDL_JoystickDetachVirtual(couch->device), 0);
    run_frame(couch);
}

// The title is up before there is any gamepad.
static Couch *sit_down(void) {
    Couch *couch = alloc_zeroed(1, sizeof *couch);
    App *app = &couch->app;
    app->given = (Arguments){.width = 160, .height = 90, .view = VIEW_OF_MAP};
    Error error;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (!keys_start(&error) || !preferences_load(&app->preferences, &error) ||
        !identity_load(&app->keys, &error) || !app_open(app, &error)) {
        fail_msg("%s", error.text);
    }
    couch->menu = (Menu){app, {&app->canvas}, .backdrop = {{app, VIEW_OF_MAP}}};
    menu_show_screen(&couch->menu, NULL);
    run_frame(couch);
    plug_in(couch);
    return couch;
}

static void get_up(Couch *couch) {
    unplug(couch);
    menu_free(&couch->menu);
    app_close(&couch->app);
    free(couch);
}

static void set_button(Couch *couch, int button, bool down) {
    SDL_JoystickSetVirtualButton(couch->pad, button, down);
    run_frame(couch);
}

static void tap(Couch *couch, int button, int times) {
    for (int i = 0; i < 2 * times; i++) {
        set_button(couch, button, i % 2 == 0);
    }
}

static void push_stick(Couch *couch, Sint16 x, Sint16 y) {
    couch->action = ACTION_NONE;
    SDL_JoystickSetVirtualAxis(couch->pad, SDL_CONTROLLER_AXIS_LEFTX, x);
    SDL_JoystickSetVirtualAxis(couch->pad, SDL_CONTROLLER_AXIS_LEFTY, y);
    run_frame(couch);
}

static const char *page_title(const Couch *couch) {
    const Menu *menu = &couch->menu;
    return menu->depth > 0 ? menu->stack[menu->depth - 1].page->title : "none";
}

TEST(a_gamepad_plugged_in_late_changes_a_setting) {
    Couch *couch = sit_down();
    tap(couch, DOWN, 5);
    tap(couch, RIGHT, 1);
    tap(couch, A, 1);
    assert_string_equal(page_title(couch), "Settings");
    for (int i = 0; i < 2; i++) {
        push_stick(couch, 0, 30000);
        push_stick(couch, 0, 0);
    }
    tap(couch, LEFT, 2);
    Preferences saved;
    Error error;
    assert_true(preferences_load(&saved, &error));
    assert_int_equal(saved.volume, 50);
    tap(couch, B, 1);
    assert_string_equal(page_title(couch), "Title");
    get_up(couch);
}

TEST(the_stick_steers_once_for_each_push_and_unplugging_lets_go) {
    Couch *couch = sit_down();
    const Controls *controls = &couch->app.controls;
    menu_open(&couch->menu, &KEYBOARD_PAGE);
    couch->menu.text = couch->menu.typed_name;
    couch->menu.text_capacity = NAME_CAPACITY;
    push_stick(couch, -8000, 0);
    assert_int_equal(couch->action, ACTION_NONE);
    push_stick(couch, -25000, 0);
    assert_int_equal(couch->action, ACTION_LEFT);
    push_stick(couch, -30000, 2000);
    assert_int_equal(couch->action, ACTION_NONE);
    set_button(couch, A, true);
    assert_int_equal(couch->action, ACTION_BOOST);
    assert_true(controls_is_held(controls, ACTION_LEFT) &&
                controls_is_held(controls, ACTION_BOOST));
    assert_string_equal(controls_label(controls, ACTION_BOOST).text, "A");

    unplug(couch);
    assert_false(controls_is_held(controls, ACTION_LEFT) ||
                 controls_is_held(controls, ACTION_BOOST));
    assert_string_equal(controls_label(controls, ACTION_BOOST).text, "Space");
    plug_in(couch);
    tap(couch, UP, 1);
    assert_int_equal(couch->action, ACTION_UP);
    get_up(couch);
}

TEST(the_keyboard_on_the_screen_fills_in_a_field) {
    Couch *couch = sit_down();
    menu_open(&couch->menu, &IDENTITY_PAGE);
    couch->menu.typed_path = (Path){0};
    tap(couch, A, 1);
    assert_string_equal(page_title(couch), "Type");
    tap(couch, RIGHT, 1);
    tap(couch, A, 1);
    tap(couch, DOWN, 1);
    tap(couch, A, 3);
    assert_string_equal(couch->menu.typed_path.text, "booo");
    // Down to Back, and along to Erase.
    tap(couch, DOWN, 5);
    tap(couch, RIGHT, 2);
    tap(couch, A, 1);
    tap(couch, B, 1);
    assert_string_equal(page_title(couch), "Identity");
    assert_string_equal(couch->menu.typed_path.text, "boo");
    get_up(couch);
}

TEST(cancelling_a_connection_returns_to_the_servers_page) {
    int silent = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_int_equal(bind(silent, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(silent, (struct sockaddr *)&address, &size), 0);
    Path server = path_of("127.0.0.1:%d", ntohs(address.sin_port));

    Couch *couch = sit_down();
    SDL_strlcpy(couch->menu.plan.server.text, server.text, SERVER_TEXT_CAPACITY);
    menu_open(&couch->menu, &SERVER_PAGE);
    tap(couch, A, 1);
    assert_string_equal(page_title(couch), "none");
    tap(couch, B, 1);
    assert_string_equal(page_title(couch), "Server");
    assert_null(couch->menu.screen);
    assert_string_equal(couch->menu.plan.server.text, server.text);
    tap(couch, B, 1);
    assert_string_equal(page_title(couch), "Title");
    get_up(couch);
    close(silent);
}

RUN_TESTS(TEST_AT_HOME(a_gamepad_plugged_in_late_changes_a_setting),
          TEST_AT_HOME(the_stick_steers_once_for_each_push_and_unplugging_lets_go),
          TEST_AT_HOME(the_keyboard_on_the_screen_fills_in_a_field),
          TEST_AT_HOME(cancelling_a_connection_returns_to_the_servers_page))
