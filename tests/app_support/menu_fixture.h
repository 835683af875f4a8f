// The real menus and screens with no world behind them, worked by one of SDL's virtual gamepads.
#pragma once

#include "app/screen_stack.h"
#include "app_support/home.h"

typedef struct {
    Context context;
    ScreenStack screens;
    int device;
    SDL_Joystick *pad;
    // The last action that any event started.
    Action action;
    // The text of the last frame's menu, a line for each piece.
    Bytes shown;
    // The menus are laid out for a picture of this many pixels, which is 1280x720 at first.
    SDL_Point size;
    // A walk counts these.
    int faulty_screens;
} MenuFixture;

// The title is up before the gamepad is plugged in.
MenuFixture *menu_fixture_create(void);
void menu_fixture_destroy(MenuFixture *fixture);
void run_frame(MenuFixture *fixture);

void plug_in(MenuFixture *fixture);
void unplug(MenuFixture *fixture);
void set_button(MenuFixture *fixture, SDL_GameControllerButton button, bool down);
void tap(MenuFixture *fixture, SDL_GameControllerButton button);

// Both fail the test unless the page has a widget with this label. The second also presses it.
void focus_on(MenuFixture *fixture, const char *label);
void choose(MenuFixture *fixture, const char *label);
const char *focused_label(MenuFixture *fixture);
// Returns "none" while no menu is open.
const char *page_title(MenuFixture *fixture);

// Both drop a file on the window, as one of several. The second first writes it, outside the game's
// folders.
void drop_file(MenuFixture *fixture, const char *path);
void drop_text(MenuFixture *fixture, const char *name, const char *text);
void finish_dropping(MenuFixture *fixture);

// `lines` are whole pieces of text in the order that they are drawn, with "\n" between them.
bool shows(const MenuFixture *fixture, const char *lines);
// Runs frames until the menu shows them.
void wait_until_shown(MenuFixture *fixture, const char *lines);
// Runs frames until the condition holds. The deadline only turns a hang into a failure.
#define RUN_FRAMES_UNTIL(fixture, condition)                                                       \
    for (Nanos deadline = clock_now() + 60 * SECOND; !(condition);) {                              \
        wait_a_frame(fixture, deadline, #condition);                                               \
    }
void wait_a_frame(MenuFixture *fixture, Nanos deadline, const char *awaited);
