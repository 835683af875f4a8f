// Deciding when keys also arrive as text.
//
// That cannot be always, since an input method would take the keys that steer. Nor can it wait for
// a field to have the focus: SDL reads all of a frame's keys before the game sees the first, so
// letters that follow the key which opens the field would have no text.
#pragma once

#include "platform/controls.h"

enum { COMPOSITION_CAPACITY = 256 };

// Stays at one address.
typedef struct {
    const Controls *controls;
    bool in_menu;
    bool in_field;
    // The composition is what an input method has so far, and has not yet given as text.
    char composition[COMPOSITION_CAPACITY];
} TextInput;

// It lasts until the window closes.
void text_input_start(TextInput *input, const Controls *controls);
// Returns whether the event was the input method's own business.
bool text_input_take_event(TextInput *input, const SDL_Event *event);
// Call it at the end of each frame.
void text_input_update(TextInput *input, bool in_menu, bool in_field);
