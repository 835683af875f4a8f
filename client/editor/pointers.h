// The mouse and fingers on the stage. One pointer uses the tool, or moves the view where the tool
// has nothing to do. The wheel and a pinch zoom, and two fingers or the middle button move the
// view.
#pragma once

#include "editor/editor.h"

// Returns whether the event was for the stage. While `must_wait`, it is kept for the second
// function, so that a press on a button is acted on before a stroke that followed it.
bool pointers_take_event(Editor *editor, const SDL_Event *event, bool must_wait);
void pointers_catch_up(Editor *editor);
// This forgets the pointers that are down, and cancels their drag.
void pointers_let_go(Editor *editor);
