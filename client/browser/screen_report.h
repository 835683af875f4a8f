// What is on the screen, as JSON, since a browser's tools cannot read a canvas. docs/testing.md has
// the fields.
#pragma once

#include "app/screen_stack.h"

// The lines of a picture that are wholly in sight, and so not scrolled away. Starts as {0}.
typedef struct {
    Bytes lines;
    Box clip;
} TextInSight;

// This is a canvas's `observe`, and the observer is a TextInSight.
void text_in_sight_observe(void *observer, const Mark *mark);

// `text` has the lines of the latest picture.
json_t *screen_report(ScreenStack *screens, const Bytes *text, const TextInSight *in_sight);
