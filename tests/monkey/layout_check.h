// Watches a canvas for text that leaves the window or the box that it starts in, or that is
// covered.
#pragma once

#include "ui/canvas.h"

enum { MOST_MARKS = 1024 };

typedef struct {
    Box box;
    // This is the clip that it was drawn in.
    Box clip;
} DrawnBox;

typedef struct {
    Box box;
    char text[64];
} DrawnText;

// Starts as {0}.
typedef struct {
    Box picture;
    Box clip;
    // These are all that the picture has so far, in the order that they were drawn.
    DrawnBox boxes[MOST_MARKS];
    int box_count;
    // These are in the body of a page, while that is being drawn. Nothing may cover them.
    DrawnText texts[MOST_MARKS];
    int text_count;
    // This is a hash of every line that has been drawn, and of its place.
    uint64_t hash;
    // This describes the first fault, or is empty.
    Text fault;
} LayoutCheck;

// This is a canvas's `observe`, and the observer is a LayoutCheck.
void layout_check_observe(void *observer, const Mark *mark);
