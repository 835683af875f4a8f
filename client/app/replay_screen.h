// Watching a replay.
#pragma once

#include "app/screen.h"
#include "replay/playback.h"

// Takes over the playback.
Screen *replay_screen_create(App *app, Playback *playback);
