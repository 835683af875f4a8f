// The editor's buttons, which have a picture over a word, and the choices of tools and tiles.
#pragma once

#include "editor/editor.h"
#include "editor/icons.h"
#include "ui/form.h"

typedef enum { BUTTON_PLAIN, BUTTON_CHOSEN, BUTTON_MAIN, BUTTON_IDLE } ButtonLook;

// This is the least width and height of one.
float editor_button_size(const Form *form);
// An idle one is faint, since it has nothing to do just now.
bool editor_button(Form *form, Box box, Icon icon, const char *label, ButtonLook look);

// A set of choices. Those that are most often wanted come first, since a bar may not hold them all.
typedef struct {
    const char *title;
    int (*count)(const Editor *editor);
    // Returns the place of the one that is chosen, or -1.
    int (*chosen)(const Editor *editor);
    // Draws the button for that place, and acts on it. Returns whether it was pressed.
    bool (*run)(Editor *editor, Form *form, Box box, int place);
    // This is the least that keeps each word of their labels whole.
    float (*button_width)(const Form *form);
} Choices;

extern const Choices TOOL_CHOICES, TILE_CHOICES;

// This says how to use the chosen tool or tile.
const char *editor_advice(const Editor *editor);
