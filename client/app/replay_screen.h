// Watching a replay.
#pragma once

#include "app/screen.h"
#include "app/stage.h"
#include "replay/playback.h"

// Borrows the playback.
Screen *replay_screen_create(Playback *playback, Stage stage);
