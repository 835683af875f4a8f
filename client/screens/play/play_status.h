// What the play screen adds to the HUD in more than one state: the keys, the connection, and a
// spectator's way in.
#pragma once

#include "play/play_state.h"
#include "ui/touch_buttons.h"

// The first starts a line of keys, with left and right or with all four directions.
Text play_status_directions(const PlayScreen *play, bool all_four, const char *meaning);
void play_status_add_key(Text *keys, const PlayScreen *play, Action action, const char *meaning);
// Returns the line with the menu's key added. A touch screen's buttons say what they do, so there
// it returns no caption.
Caption play_status_keys_caption(const PlayScreen *play, Text keys);
// A round names its keys only at first.
bool play_status_keys_are_new(const PlayScreen *play);
Caption play_status_watching_caption(const PlayScreen *play);
KeyButton play_status_button(const PlayScreen *play, const char *label, Action action);

void play_status_draw_loading(const PlayScreen *play, Nanos now);
// Returns no caption unless the game is trying to get back to its room.
Caption play_status_reconnecting_caption(const PlayScreen *play, Nanos now);
// Adds how friends can join, how good the connection is, and why a ranked mode is not being rated.
void play_status_add_connection(const PlayScreen *play, HudOptions *options, Nanos now);
void play_status_draw_join_button(const PlayScreen *play);
