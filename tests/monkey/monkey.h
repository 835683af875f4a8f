// The game and all that is around it in one episode, and the checks that follow each frame.
#pragma once

#include "app/app.h"
#include "app_support/layout_check.h"
#include "devices.h"
#include "friends.h"
#include "reached.h"

// What the monkey works the menus with.
typedef enum { HAND_KEYBOARD, HAND_MOUSE, HAND_TOUCH, HAND_GAMEPAD, HAND_COUNT } Hand;

// Stays at one address.
typedef struct {
    Random random;
    bool is_verbose;
    // This is where to save the picture that has a fault, or NULL.
    const char *screenshot;
    Reached *reached;

    App app;
    Devices *devices;
    Hand hand;
    Nanos frame_time;
    Internet *internet;
    Friends friends;
    LayoutCheck layout;
    // This has the title of each page that has been tried in the smallest windows.
    Text squeezed_pages;
    // The episode goes on after a fault in the layout. This is where the last one was, or empty.
    Text misfit_place;
} Monkey;

extern const char *const HAND_NAMES[HAND_COUNT];

// Both do nothing once the game has quit.
void monkey_run_frame(Monkey *monkey);
void monkey_wait(Monkey *monkey, Nanos time);

// Prints the line, with --verbose.
void monkey_say(const Monkey *monkey, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// Ends the episode, and says where the game was.
_Noreturn void monkey_fail(Monkey *monkey, const char *fault);

// Each returns NULL if there is none.
Menu *monkey_menu(Monkey *monkey);
PlayScreen *monkey_play(const Monkey *monkey);
Session *monkey_session(const Monkey *monkey);
// This is the title of the top page, or empty.
const char *monkey_page(Monkey *monkey);

// Someone joins the player's room, if others can.
void monkey_bring_friend(Monkey *monkey);
