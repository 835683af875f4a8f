// The screen for playing on a server, or watching. It keeps the connection, and passes input and
// drawing to the part for its state. play_state.h has a drawing of the states.
#pragma once

#include "play/play_state.h"

// The screen needs no window until it is updated.
PlayScreen *play_screen_create(Context *context, const PlayRequest *request);
// The request is for a guest of `first`, which outlives the result.
PlayScreen *play_screen_create_guest(PlayScreen *first, const PlayRequest *request);

// Sends a line of chat, or a command.
