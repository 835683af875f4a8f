// Saving a replay as pictures, at an even pace however slowly they are drawn.
#pragma once

#include "screens/screen.h"

// Draws and saves the picture with this number. Returns false once the replay has ended, its first
// `most_seconds` are saved, the window is closed, or the context has a fault. A negative time is no
// limit.
bool film_step(Context *context, Screen *replay, int number, int most_seconds);
