// Deciding when keys also arrive as text.
//
// That cannot be always, since an input method would take the keys that steer. Nor can it wait for
// a field to have the focus: SDL reads all of a frame's keys before the game sees the first, so
// letters that follow the key which opens the field would have no text.
#pragma once

#include "platform/controls.h"

// Stays at one address.
typedef struct {
    const Controls *controls;
    bool in_menu;
    bool in_field;
} TextInput;

// It lasts until the window closes.
void text_input_start(TextInput *input, const Controls *controls);
// Call it at the end of each frame.
void text_input_update(TextInput *input, bool in_menu, bool in_field);
