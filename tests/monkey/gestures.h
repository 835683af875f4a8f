// Whole gestures, each with the frames that it takes. Widgets are found in the form on the screen.
#pragma once

#include "monkey.h"

void tap_key(Monkey *monkey, SDL_Scancode key, SDL_Keymod modifiers);
void tap_button(Monkey *monkey, int pad, SDL_GameControllerButton button);
// Places are in shares of the window.
void click_at(Monkey *monkey, vec2s at, Uint8 button);
void tap_at(Monkey *monkey, vec2s at);
void swipe(Monkey *monkey, vec2s from, vec2s to);
// Returns whether the game has a button on the screen for the key.
bool tap_touch_button(Monkey *monkey, SDL_Scancode key);

// The rest use only the monkey's hand.

// Returns the first widget whose label starts with this, or -1.
int find_widget(Monkey *monkey, const char *label);
// Scrolls to it or moves the focus there, and presses it.
void press_widget(Monkey *monkey, int widget);
// Does what leaves a page, or opens the menu over a game.
void press_back(Monkey *monkey);
void press_any_widget(Monkey *monkey);
// Lets go of every key and stick.
void release_everything(Monkey *monkey);
