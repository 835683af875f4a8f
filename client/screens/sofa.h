// The people who share this screen, and what each of them steers with.
#pragma once

#include "platform/controls.h"
#include "protocol/limits.h"

enum { MOST_SOFA_PLAYERS = 1 + MOST_GUESTS, KEY_SETS = 4 };

// Below KEY_SETS it is a part of the keyboard, and from there on a gamepad.
typedef int Device;

// Starts as {0}.
typedef struct {
    Device devices[MOST_SOFA_PLAYERS];
    int count;
    // Games that start now are split between them.
    bool in_use;
} Sofa;

// Seats whoever pressed it, if they have no seat yet and one is free. Returns whether it did.
bool sofa_take_press(Sofa *sofa, const Controls *controls, const SDL_Event *event);
// One player's share of the window's controls. The result borrows `bindings`, which this fills in.
Controls sofa_controls_of(const Sofa *sofa, int player, const Controls *all, Bindings *bindings);
KeyLabel device_label(Device device);

static inline int sofa_guests(const Sofa *sofa) {
    return sofa->in_use && sofa->count > 1 ? sofa->count - 1 : 0;
}
