// Which buttons a touch screen has during a game.
#pragma once

#include "screens/play_screen.h"

void play_buttons_draw(const PlayScreen *play);
