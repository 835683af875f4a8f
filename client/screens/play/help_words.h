// What each step of help says.
#pragma once

#include "play/play_state.h"

// Returns no caption while there is nothing to say.
Caption help_words_caption(const PlayScreen *play);
