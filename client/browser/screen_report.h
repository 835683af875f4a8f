// What is on the screen, as JSON, since a browser's tools cannot read a canvas. docs/testing.md has
// the fields.
#pragma once

#include "app/screen_stack.h"

// `text` has the lines of the latest picture.
json_t *screen_report(ScreenStack *screens, const Bytes *text);
