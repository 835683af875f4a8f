// Saving a replay as pictures, at an even pace however slowly they are drawn.
#pragma once

#include "app/screen.h"

// Runs until the replay ends, --seconds of it are saved, or the window is closed.
bool film_run(App *app, Screen *replay, Error *error);
