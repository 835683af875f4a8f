// What the play screen draws over the HUD in more than one state: the keys, the connection, and a
// spectator's way in.
#pragma once

#include "play/play_state.h"
#include "ui/touch_buttons.h"

// A row may not break between a key and what it does.
#define NO_BREAK "\u00a0"

// The first starts a line of keys, with left and right or with all four directions.
Text play_status_directions(const PlayScreen *play, bool all_four, const char *meaning);
void play_status_add_key(Text *keys, const PlayScreen *play, Action action, const char *meaning);
// Draws the line with the menu's key added, and above it any fold that the player holds.
void play_status_draw_keys(const PlayScreen *play, Text keys, float opacity);
void play_status_draw_watching_keys(const PlayScreen *play);
KeyButton play_status_button(const PlayScreen *play, const char *label, Action action);

void play_status_draw_loading(const PlayScreen *play, Nanos now);
void play_status_draw_reconnecting(const PlayScreen *play, Nanos now);
// Draws the ping, how friends can join, and why a ranked mode is not being rated.
void play_status_draw_connection(const PlayScreen *play);

void play_status_draw_join_button(const PlayScreen *play);
// The point is in the window's units.
bool play_status_is_on_join_button(const PlayScreen *play, int x, int y);
