// Gathers what each part of the play screen adds to the HUD, and draws it all.
#pragma once

#include "play/play_state.h"

// Draws the world at that moment, and the HUD over it.
void play_hud_draw(PlayScreen *play, SceneMoment *moment, const Target *target, Nanos now);
