#include "app_support/menu_fixture.h"

#include "player_data/identity.h"

void run_frame(MenuFixture *fixture) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        touch_translate(&fixture->context.controls.touch, &event,
                        window_size(&fixture->context.window));
        controls_note_event(&fixture->context.controls, &event);
        Action action = controls_action_of(&fixture->context.controls, &event);
        if (action != ACTION_NONE) {
            fixture->action = action;
        }
        screen_stack_handle_event(&fixture->screens, &event);
    }
    screen_stack_update(&fixture->screens, clock_now(), 0);
    // The window is far smaller, which saves filling its pixels. Text wraps as it does at this
    // size.
    canvas_begin(&fixture->context.canvas, fixture->size.x, fixture->size.y);
    fixture->shown.size = 0;
    bytes_print(&fixture->shown, "\n");
    screen_stack_run_menu(&fixture->screens);
    bytes_put_fixed(&fixture->shown, 0, 1);
}

void plug_in(MenuFixture *fixture) {
    fixture->device =
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                  SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);
    fixture->pad = SDL_JoystickOpen(fixture->device);
    assert_non_null(fixture->pad);
    run_frame(fixture);
}

void unplug(MenuFixture *fixture) {
    SDL_JoystickClose(fixture->pad);
    assert_int_equal(SDL_JoystickDetachVirtual(fixture->device), 0);
    run_frame(fixture);
}

MenuFixture *menu_fixture_create(void) {
    MenuFixture *fixture = alloc_zeroed(1, sizeof *fixture);
    Context *context = &fixture->context;
    context->options = (RunOptions){.width = 160, .height = 90, .view = VIEW_OF_MAP};
    fixture->size = (SDL_Point){1280, 720};
    Error error;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (!keys_start(&error) || !preferences_load(&context->preferences, &error) ||
        !identity_load(&context->keys, &error) || !context_open(context, &error)) {
        fail_msg("%s", error.text);
    }
    context->canvas.transcript = &fixture->shown;
    screen_stack_init(&fixture->screens, context);
    screen_stack_show_title(&fixture->screens);
    run_frame(fixture);
    plug_in(fixture);
    return fixture;
}

void menu_fixture_destroy(MenuFixture *fixture) {
    language_use(LANGUAGES[0].code);
    unplug(fixture);
    screen_stack_free(&fixture->screens);
    context_flush_storage(&fixture->context);
    context_close(&fixture->context);
    local_servers_finish(&fixture->context.local_servers);
    bytes_free(&fixture->shown);
    free(fixture);
}

void set_button(MenuFixture *fixture, SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(fixture->pad, button, down);
    run_frame(fixture);
}

void tap(MenuFixture *fixture, SDL_GameControllerButton button) {
    set_button(fixture, button, true);
    set_button(fixture, button, false);
}

const char *focused_label(MenuFixture *fixture) {
    const Menu *menu = screen_stack_menu(&fixture->screens);
    return menu ? form_focused_label(&menu->form) : "";
}

void focus_on(MenuFixture *fixture, const char *label) {
    run_frame(fixture);
    for (int i = 0; i < MOST_WIDGETS; i++) {
        if (strcmp(focused_label(fixture), label) == 0) {
            return;
        }
        tap(fixture, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    }
    fail_msg("the page \"%s\" has no widget \"%s\"", page_title(fixture), label);
}

void choose(MenuFixture *fixture, const char *label) {
    focus_on(fixture, label);
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
}

const char *page_title(MenuFixture *fixture) {
    const Menu *menu = screen_stack_menu(&fixture->screens);
    return menu ? menu->stack[menu->depth - 1].page->title : "none";
}

void drop_file(MenuFixture *fixture, const char *path) {
    SDL_Event event = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};
    screen_stack_handle_event(&fixture->screens, &event);
} // NOLINT(clang-analyzer-unix.Malloc): whoever takes the event frees the name.

void drop_text(MenuFixture *fixture, const char *name, const char *text) {
    Path folder = path_for_user(USER_CACHE, "../downloads");
    Path path = path_of("%s/%s", folder.text, name);
    assert_true(directory_create(folder.text, &(Error){0}));
    write_text(path, text);
    drop_file(fixture, path.text);
}

void finish_dropping(MenuFixture *fixture) {
    screen_stack_handle_event(&fixture->screens, &(SDL_Event){.type = SDL_DROPCOMPLETE});
    run_frame(fixture);
}

bool shows(const MenuFixture *fixture, const char *lines) {
    return strstr((const char *)fixture->shown.data, text_of("\n%s\n", lines).text) != NULL;
}

void wait_a_frame(MenuFixture *fixture, Nanos deadline, const char *awaited) {
    if (clock_now() > deadline) {
        fail_msg("gave up waiting for %s, with the menu showing:%s", awaited,
                 (const char *)fixture->shown.data);
    }
    clock_sleep_roughly_until(clock_now() + 5 * MILLISECOND);
    run_frame(fixture);
}

void wait_until_shown(MenuFixture *fixture, const char *lines) {
    Nanos deadline = clock_now() + 60 * SECOND;
    while (!shows(fixture, lines)) {
        wait_a_frame(fixture, deadline, lines);
    }
}
