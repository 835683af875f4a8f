// A game for all the local players, each with a part of the window and a connection of their own.
#pragma once

#include "play/play_screen.h"

// Returns a plain play screen if there is only one player, or if they are only watching.
Screen *split_screen_create(Context *context, const PlayRequest *request);
