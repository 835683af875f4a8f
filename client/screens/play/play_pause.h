// The play screen's part that stops an offline game: under a menu, and for "3, 2, 1, Go!" at the
// start. An arena's rules have no countdown of their own, since players drop in.
#pragma once

#include "play/play_state.h"

// Whether the game will stand still by itself once the player has a snake, and so can be joined
// before there is a picture.
bool play_pause_will_count_down(const PlayScreen *play);
// Whether a snake that is steered at this screen may be moving, so that a slow picture could cost
// it.
bool play_pause_snake_is_moving(const PlayScreen *play);
// Advances the countdown, and tells the server whether to stand still.
void play_pause_update(PlayScreen *play, float seconds);
bool play_pause_is_counting_down(const PlayScreen *play);
// Whether the menu should open when the window loses the focus.
bool play_pause_follows_focus(const PlayScreen *play);
// Returns the beat to show, as the HUD's `count`.
int play_pause_count(const PlayScreen *play);
