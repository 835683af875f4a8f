// A touch screen, as the keys and the mouse that the rest of the game knows.
#pragma once

#include "scene/geometry.h"

#include <SDL.h>

enum { MOST_TOUCH_BUTTONS = 16, MOST_FINGERS = 5 };

// Places here are in the window's units.
typedef struct {
    vec2s centre;
    float radius;
    SDL_Scancode key;
} TouchButton;

typedef struct {
    bool is_down;
    SDL_FingerID id;
    // The finger came down here, or last swiped or scrolled to here.
    vec2s from;
    bool has_moved;
    // This is the key of the button that it holds, or else of its last swipe.
    SDL_Scancode key;
    bool is_on_button;
    bool is_drawing;
} Finger;

// Starts as {0}.
typedef struct {
    // Whether the screen was touched more lately than any key or gamepad.
    bool is_in_use;
    // Each picture sets these afresh. With no buttons a drag scrolls, and with any it is a swipe.
    TouchButton buttons[MOST_TOUCH_BUTTONS];
    int button_count;
    // Each picture sets this rectangle afresh too. A finger that comes down in it stays a finger.
    vec2s drawing_from;
    vec2s drawing_size;
    // These are in the order of Side.
    SDL_Scancode swipe_keys[4];
    Finger fingers[MOST_FINGERS];
} Touch;

// Turns a finger's event into a key's press, a click or a turn of the wheel, if it amounts to one.
// Such a wheel has SDL_TOUCH_MOUSEID, and its `preciseY` is a share of the window's height.
void touch_translate(Touch *touch, SDL_Event *event, vec2s window);
bool touch_holds(const Touch *touch, int key);
