// Playing on a server, or watching.
#pragma once

#include "app/screen.h"
#include "app/stage.h"
#include "app/visit.h"

// Borrows the visit. NULL on failure.
Screen *play_screen_create(Visit *visit, Stage stage, bool autopilot, Error *error);
