// Gathers what each part of the play screen adds to the HUD, and draws it all.
#pragma once

#include "play/play_state.h"
#include "ui/touch_buttons.h"

// These are the buttons that a touch screen has. The screen must have a scene.
TouchLayout play_hud_buttons(const PlayScreen *play);

// Draws the world at that moment, and the HUD over it.
void play_hud_draw(PlayScreen *play, SceneMoment *moment, const Target *target, Nanos now);
