// Saving a replay as pictures, at an even pace however slowly they are drawn.
#pragma once

#include "app/arguments.h"
#include "screens/screen.h"

// Runs until the replay ends, --seconds of it are saved, or the window is closed.
bool film_run(Context *context, const Arguments *given, Screen *replay, Error *error);
