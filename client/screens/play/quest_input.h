// Steering in a quest: what each key sends, and which keys repeat.
#pragma once

#include "play/play_state.h"

// The snake that the keys of a player with a seat move.
int quest_input_snake(const PlayScreen *play);
// Whether a move made now would pull.
bool quest_input_pulls(const PlayScreen *play);

// These two are for a player who has a seat. The second repeats a held key.
void quest_input_press(PlayScreen *play, Action action, Nanos now);
void quest_input_update(PlayScreen *play, Nanos now);
