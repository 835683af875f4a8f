// What the play screen says over the HUD: the connection, the keys, and what has been saved.
#pragma once

#include "screens/play_screen.h"

void play_status_note_saved(PlayScreen *play, const Saved *saved);
void play_status_draw(const PlayScreen *play, Nanos now);
// The point is in the window's units.
bool play_status_is_on_join_button(const PlayScreen *play, int x, int y);
