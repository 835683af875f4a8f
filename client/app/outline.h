// What is on the screen, for a screen reader: a menu's text and widgets, or a game's buttons.
#pragma once

#include "app/screen_stack.h"

// Each of a game's buttons stands for a key, except this one.
enum { READ_BOARD_BUTTON = SDL_NUM_SCANCODES };

typedef struct {
    // This is where the text starts in the outliner's `letters`.
    size_t start;
    Box box;
    bool is_in_body;
    // This is the last widget before it, or -1.
    int widget;
    bool is_in_widget;
} DrawnText;

// Starts as {screens}. It gathers a menu's text while that is drawn.
typedef struct {
    ScreenStack *screens;
    DrawnText *texts;
    int count;
    int capacity;
    Bytes letters;
} Outliner;

// This is a canvas's `listen`, and the listener is an Outliner.
void outliner_listen(void *listener, Box box, const char *text);
// Call it after each step, with the lines that describe a quest's board. It returns NULL if a menu
// is open and has no new picture. Otherwise it returns {title, is_menu, items, focus}.
//
// The items are in reading order. Each has a `kind`, a `name` and a `box` in the window's units.
// All but text have a `number` too, which is that of a widget or of a key, and `focus` is one of
// those. A widget also has `value`, `is_on`, and the text that is drawn on it as `details`.
json_t *outliner_finish(Outliner *outliner, const Bytes *board);
void outliner_free(Outliner *outliner);

// Gives a widget the focus, and scrolls to it.
void outline_focus(ScreenStack *screens, int number);
// Presses a widget or a game's button. A `step` of -1 or 1 adjusts a stepper instead.
void outline_use(ScreenStack *screens, int number, int step);
