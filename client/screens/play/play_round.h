// The play screen's part for a mode that goes by the clock: steering, and the first game's lessons.
#pragma once

#include "play/play_state.h"
#include "ui/touch_buttons.h"

bool play_round_steers_by_mouse(const PlayScreen *play);
// Returns whether it used the event.
bool play_round_handle_mouse(PlayScreen *play, const SDL_Event *event, Nanos now);

// These two are for a player who has a seat. The second acts on held keys and the pointer.
void play_round_press(PlayScreen *play, Action action, Nanos now);
void play_round_update(PlayScreen *play, Nanos now);
void play_round_note_tick(PlayScreen *play, const Replica *replica);

// Returns the lesson, or the keys while they are new.
Caption play_round_caption(const PlayScreen *play);
void play_round_add_buttons(const PlayScreen *play, TouchLayout *layout);
