// A game for everyone on the sofa, each with a part of the window and a connection of their own.
#pragma once

#include "screens/play_screen.h"

// A plain play screen if there is only one of them, or they are only watching.
Screen *split_screen_create(Context *context, const PlayRequest *request);
