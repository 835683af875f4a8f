// Buttons, choices and text fields for the keyboard, mouse and gamepad. A page calls these afresh
// for each picture, in the same order, and each returns whether it was just used.
#pragma once

#include "ui/theme.h"

enum { MOST_WIDGETS = 160, MOST_FORM_EVENTS = 512, WIDGET_LABEL_CAPACITY = 128 };

// The first four are in the order of Side. A form is mirrored in a language that runs from the
// right, and so are its boxes, its pointer, and PRESS_LEFT and PRESS_RIGHT.
typedef enum {
    PRESS_UP,
    PRESS_RIGHT,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_NEXT,
    PRESS_ACCEPT,
    PRESS_BACK,
    PRESS_CLICK,
    PRESS_NONE
} Press;

// A screen reader is told these. An option is a button that stays chosen.
typedef enum {
    WIDGET_BUTTON,
    WIDGET_OPTION,
    WIDGET_SWITCH,
    WIDGET_STEPPER,
    WIDGET_FIELD,
    WIDGET_LOG,
    WIDGET_AREA,
} WidgetKind;

typedef struct {
    // The box is where it would be if the body were as tall as its contents.
    Box box;
    char label[WIDGET_LABEL_CAPACITY];
    WidgetKind kind;
    char value[WIDGET_LABEL_CAPACITY];
    bool is_on;
} Widget;

// Starts as {canvas}.
typedef struct {
    Canvas *canvas;
    // Each picture acts on one press, so that the next finds the page that this one led to.
    SDL_Event events[MOST_FORM_EVENTS];
    int event_count;
    SDL_Event event;
    Press press;
    // The pointer's place is in shares of the window.
    vec2s pointer;
    bool pointer_moved;
    int focus;
    // A focus that is after the body keeps its place there, however many widgets the body gains or
    // loses. While the body is drawn, this is that place, and `focus` is -1.
    int focus_after_body;
    Widget widgets[MOST_WIDGETS];
    int count;
    // The part of the page that scrolls. Its widgets are the first `body_count`.
    Box body;
    // The body's contents are cut off the top of this, which has no end.
    Box space;
    float content_height;
    int body_count;
    bool in_body;
    float scroll;
    float most_scroll;
    // This is how far a wheel or a finger has asked to scroll, and nothing has scrolled yet.
    float wheel;
    // Set to have the next picture scroll to the focus.
    bool seeks_focus;
    // While it is set, widgets only show their values.
    bool is_read_only;
    // This holds from form_begin to form_end.
    bool is_running;
    // What this picture did.
    bool has_text_focus;
    bool field_was_pressed;
    bool was_used;
} Form;

// A mouse event's position is in a window of this size.
void form_queue(Form *form, const SDL_Event *event, vec2s window);
// Takes the oldest event that is waiting.
SDL_Event form_dequeue(Form *form);
// While the canvas is measuring, this takes no event.
void form_begin(Form *form);
// Moves the focus, if nothing took the press.
void form_end(Form *form);

// What is cut off the space that the first returns scrolls, if it is too tall for the box. The
// second may be called again, or left to form_end.
Box *form_begin_body(Form *form, Box box);
void form_end_body(Form *form);

// A log is a widget in the body that scrolls by itself, and rests at the end of its text.
// `scroll_back` is how far it is from there. The first returns the box for all of the text, which
// is LOG_MARGIN narrower on each side.
enum { LOG_MARGIN = 12 };
Box form_begin_log(Form *form, Box box, const char *label, float text_height, float *scroll_back);
void form_end_log(Form *form);

// This is the least height and width of a widget. It is more for a finger than for a mouse.
float form_row_height(const Form *form);
// Each cuts the box for a widget off the top of the space. The second is for a page's main button.
Box form_row(const Form *form, Box *space);
Box form_main_row(const Form *form, Box *space);
// Returns a grid of widgets, which are at least this wide.
Grid form_grid(const Form *form, Box *space, float least_width);
// Returns the least width of a button that keeps each word of this label whole.
float form_least_button_width(const Form *form, const char *label);
// Returns the width that a button with this label needs.
float form_button_width(const Form *form, const char *label);

// Takes the press, if it is this one.
bool form_take(Form *form, Press press);

// Returns the way that one of the first four presses points on the screen.
Side form_side_pressed(const Form *form);

// The label of the widget that has the focus, or empty.
const char *form_focused_label(const Form *form);

// This is a part of the page that draws itself, and takes presses itself while it has the focus.
// Returns whether it has.
bool form_area(Form *form, Box box, const char *label);
// A tile's caller draws its contents, so the label only names it.
bool form_tile(Form *form, Box box, const char *label);
// Says that the last tile is one of a set of options, and whether it is the chosen one.
void form_note_option(Form *form, bool is_chosen);
bool form_button(Form *form, Box box, const char *label);
// A page has at most one main button. A quiet button is only its label.
bool form_main_button(Form *form, Box box, const char *label);
bool form_quiet_button(Form *form, Box box, const char *label);
// Returns the step that was asked for: -1, 0 or 1.
int form_stepper(Form *form, Box box, const char *label, const char *value);
// `names` ends with NULL.
bool form_choice(Form *form, Box box, const char *label, int *value, const char *const *names);
bool form_toggle(Form *form, Box box, const char *label, bool *value);

typedef struct {
    const char *label;
    const char *example;
    char *text;
    size_t capacity;
    bool secret;
} TextField;

// Returns whether it was pressed, by whatever the form's `event` is.
bool form_field(Form *form, Box box, TextField field);

// Returns the part of a tile that its contents go in.
static inline Box tile_inside(Box tile) {
    return box_inset(tile, 12, 0);
}
