// The people who share this screen, and what each of them steers with.
#pragma once

#include "platform/controls.h"
#include "protocol/limits.h"

enum { MOST_LOCAL_PLAYERS = 1 + MOST_GUESTS, KEY_SETS = 4 };

// Below KEY_SETS it is a part of the keyboard, and from there on a gamepad.
typedef int Device;

// Starts as {0}.
typedef struct {
    Device devices[MOST_LOCAL_PLAYERS];
    int count;
    // Games that start now are split between them.
    bool in_use;
} LocalPlayers;

// Seats whoever pressed it, if they have no seat yet and one is free. Returns whether it did.
bool local_players_take_press(LocalPlayers *players, const Controls *controls,
                              const SDL_Event *event);
// One player's share of the window's controls. The result borrows `bindings`, which this fills in.
Controls local_players_controls_of(const LocalPlayers *players, int player, const Controls *all,
                                   Bindings *bindings);
KeyLabel device_label(Device device);

static inline int local_players_guests(const LocalPlayers *players) {
    return players->in_use && players->count > 1 ? players->count - 1 : 0;
}
