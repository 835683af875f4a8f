// Watching a replay.
#pragma once

#include "replay/playback.h"
#include "screens/screen.h"

// Takes over the playback.
Screen *replay_screen_create(Context *context, Playback *playback);
