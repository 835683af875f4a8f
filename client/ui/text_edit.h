// Editing one line of UTF-8 at its end.
#pragma once

#include <SDL.h>
#include <stdbool.h>

// Takes typed text, Backspace, Ctrl+Backspace or Ctrl+U to clear, and Ctrl+V or Shift+Insert to
// paste. Returns whether it used the event.
bool text_edit_apply(char *text, size_t capacity, const SDL_Event *event);
