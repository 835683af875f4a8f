// Editing one line of UTF-8 at its end.
#pragma once

#include "ui/canvas.h"

// On a layout with no Latin letters, a shortcut goes by the key's place.
SDL_Keysym shortcut_key(SDL_Keysym key);
// Takes typed text, Backspace, Ctrl+Backspace or Ctrl+U to clear, and Ctrl+V or Shift+Insert to
// paste. Returns whether it used the event.
bool text_edit_apply(char *text, size_t capacity, const SDL_Event *event);
// Returns as much of the end of the text as fits the width, since the end is where the typing is.
const char *text_edit_ending(Canvas *canvas, TextStyle style, const char *text, float width);
// Draws any composition and then the caret, at the end of the text that fills `typed`. An input
// method is told to open its list there.
void text_edit_draw_caret(Canvas *canvas, Box typed, TextStyle style, const char *text);
