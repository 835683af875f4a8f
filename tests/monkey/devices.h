// A keyboard, a mouse, a touch screen and gamepads. Each call only queues what SDL would report.
#pragma once

#include "scene/geometry.h"

#include <SDL.h>
#include <stdbool.h>

enum { MOST_VIRTUAL_PADS = 3 };

typedef struct {
    SDL_Window *window;
    Uint8 keys[SDL_NUM_SCANCODES];
    SDL_Point pointer;
    bool pointer_is_inside;
    Uint32 mouse_buttons;
    // Each is NULL while it is unplugged.
    SDL_Joystick *pads[MOST_VIRTUAL_PADS];
} Devices;

// There is only one, since SDL's functions that this replaces have no argument to pass it in.
Devices *devices_create(SDL_Window *window);

// A key that is down already repeats.
void devices_set_key(Devices *devices, SDL_Scancode key, bool down, SDL_Keymod modifiers);
void devices_type(const char *text);
// This is what an input method shows before the text is typed.
void devices_compose(const char *text);

// Places are in shares of the window.
void devices_move_pointer(Devices *devices, vec2s at);
void devices_set_mouse_button(Devices *devices, Uint8 button, bool down);
void devices_turn_wheel(int steps);
void devices_touch(SDL_EventType type, int finger, vec2s at);

// Plugs it in first, if need be.
SDL_Joystick *devices_pad(Devices *devices, int pad);
void devices_unplug(Devices *devices, int pad);

void devices_tell_window(SDL_WindowEventID what);
