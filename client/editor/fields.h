// Rows that the editor's pages share.
#pragma once

#include "editor/editor_pages.h"

typedef struct {
    const char *label;
    int least;
    int most;
    int step;
} NumberRange;

// This is what has been typed in a number's field. It starts as {0}.
typedef struct {
    char text[12];
    // The text stands for this value. It is 0 before the first picture.
    int value_plus_one;
} TypedNumber;

// A field between two buttons. It cuts its row off the space, and returns whether the value
// changed.
bool number_row(Menu *menu, Box *space, NumberRange range, TypedNumber *typed, int *value);
// This has a button for each surface, and returns whether one was pressed.
bool surface_row(Form *form, Box *space, Topology *topology);
// The map gets the text without the blanks round it, which its file would not keep.
void set_trimmed(char *out, size_t capacity, const char *typed);

// This commits what a page has changed. Changes in a row by one widget make one step.
void commit_page(Menu *menu);
