#include "ui/form.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "ui/text_edit.h"

#include <string.h>

static const float WHEEL_STEP = 48;
// The ring that marks the focus lies this far outside its widget.
static const float RING_REACH = 4;
static const float FINGER_POINTS = 44;
static const float ENDLESS = 1e6f;

static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton button;
    Press press;
} INPUTS[] = {{SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP, PRESS_UP},
              {SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, PRESS_RIGHT},
              {SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN, PRESS_DOWN},
              {SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT, PRESS_LEFT},
              {SDL_SCANCODE_TAB, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, PRESS_NEXT},
              {SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A, PRESS_ACCEPT},
              {SDL_SCANCODE_KP_ENTER, SDL_CONTROLLER_BUTTON_A, PRESS_ACCEPT},
              {SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_B, PRESS_BACK},
              {SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_START, PRESS_BACK}};

static Press press_of(const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        return event->button.button == SDL_BUTTON_LEFT ? PRESS_CLICK : PRESS_BACK;
    }
    for (int i = 0; i < COUNT_OF(INPUTS); i++) {
        Press press = INPUTS[i].press;
        if (event->type == SDL_KEYDOWN && event->key.keysym.scancode == INPUTS[i].key) {
            // A held key goes on moving the focus, but accepts or goes back only once.
            return event->key.repeat && press >= PRESS_ACCEPT ? PRESS_NONE : press;
        }
        if (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == INPUTS[i].button) {
            return press;
        }
    }
    return PRESS_NONE;
}

void form_queue(Form *form, const SDL_Event *event, vec2s window) {
    if (event->type == SDL_MOUSEMOTION) {
        form->pointer = v2((float)event->motion.x / window.x, (float)event->motion.y / window.y);
        if (event->motion.xrel || event->motion.yrel) {
            form->pointer_moved = true;
        }
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        form->pointer = v2((float)event->button.x / window.x, (float)event->button.y / window.y);
    } else if (event->type == SDL_FINGERDOWN) {
        // A drag scrolls what it starts on.
        form->pointer = v2(event->tfinger.x, event->tfinger.y);
    } else if (event->type == SDL_MOUSEWHEEL) {
        form->wheel -= event->wheel.which == SDL_TOUCH_MOUSEID
                           ? form->canvas->height * event->wheel.preciseY
                           : WHEEL_STEP * (float)event->wheel.y;
    }
    bool matters = event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT ||
                   event->type == SDL_USEREVENT || event->type == SDL_CONTROLLERBUTTONDOWN ||
                   press_of(event) != PRESS_NONE;
    // A held key must not run ahead of a slow picture.
    bool piling_up = event->type == SDL_KEYDOWN && event->key.repeat && form->event_count > 0;
    if (matters && !piling_up && form->event_count < MOST_FORM_EVENTS) {
        form->events[form->event_count++] = *event;
    }
}

SDL_Event form_dequeue(Form *form) {
    SDL_Event event = form->event_count > 0 ? form->events[0] : (SDL_Event){0};
    form->event_count = max_int(form->event_count - 1, 0);
    memmove(form->events, form->events + 1, (size_t)form->event_count * sizeof(SDL_Event));
    return event;
}

static Press as_faced(const Form *form, Press press) {
    if (!form->canvas->language->is_right_to_left ||
        (press != PRESS_LEFT && press != PRESS_RIGHT)) {
        return press;
    }
    return press == PRESS_LEFT ? PRESS_RIGHT : PRESS_LEFT;
}

Side form_side_pressed(const Form *form) {
    return (Side)as_faced(form, form->press);
}

static void next_event(Form *form) {
    form->event = form_dequeue(form);
    form->press = as_faced(form, press_of(&form->event));
}

void form_begin(Form *form) {
    canvas_face_as_text(form->canvas, (Box){0, 0, form->canvas->width, form->canvas->height});
    if (form->canvas->is_measuring) {
        form->event = (SDL_Event){0};
        form->press = PRESS_NONE;
        form->pointer_moved = false;
    } else {
        next_event(form);
    }
    if (form->body_count > 0 && form->focus >= form->body_count && form->focus < form->count) {
        form->focus_after_body = form->focus - form->body_count;
        form->focus = -1;
    }
    form->count = form->body_count = 0;
    form->body = (Box){0};
    form->is_running = true;
    form->has_text_focus = form->field_was_pressed = form->was_used = false;
}

// How far it is from one range to another, which is 0 where they overlap.
static float gap(float start, float size, float other_start, float other_size) {
    return fmaxf(fmaxf(other_start - start - size, start - other_start - other_size), 0);
}

static vec2s pointer_on_canvas(const Form *form) {
    const Canvas *canvas = form->canvas;
    Box point = {.x = form->pointer.x * canvas->width, .y = form->pointer.y * canvas->height};
    return box_middle(canvas_place_of_widget(canvas, point));
}

static bool is_pointed_at(const Form *form, Box box) {
    return box_holds(box, pointer_on_canvas(form));
}

static Box grown(Box box, float margin) {
    return (Box){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static void clip_to_body(Form *form) {
    Box clip = grown(form->body, RING_REACH + 2);
    canvas_clip(form->canvas, &clip);
}

Box *form_begin_body(Form *form, Box box) {
    form->body = box;
    form->in_body = true;
    clip_to_body(form);
    form->space = (Box){box.x, box.y - form->scroll, box.width, ENDLESS};
    return &form->space;
}

float form_row_height(const Form *form) {
    const Canvas *canvas = form->canvas;
    return fmaxf(38, FINGER_POINTS * canvas->least_scale / canvas->pixels_per_unit);
}

Box form_row(const Form *form, Box *space) {
    return cut_top(space, form_row_height(form), GAP);
}

Box form_main_row(const Form *form, Box *space) {
    return cut_top(space, fmaxf(form_row_height(form), 54), GAP);
}

Grid form_grid(const Form *form, Box *space, float least_width) {
    return grid_of(space, fmaxf(least_width, form_row_height(form)), form_row_height(form), GAP);
}

float form_least_button_width(const Form *form, const char *label) {
    return canvas_least_width(form->canvas, plain_text(), label) + 11;
}

float form_button_width(const Form *form, const char *label) {
    return fmaxf(canvas_text_width(form->canvas, plain_text(), label) + 26, form_row_height(form));
}

// The least scrolling that shows the widget. One above or below the body goes with that end of it.
static float scroll_to(const Form *form, int widget) {
    Box box = form->widgets[widget].box;
    float top = box.y - form->body.y;
    // The margins give a glimpse of what is beyond, or of the heading above.
    float spare = fmaxf(form->body.height - box.height, 0);
    float least = top + box.height + fminf(spare, 16) - form->body.height;
    float scroll = fminf(fmaxf(form->scroll, least), top - fminf(spare, 32));
    return glm_clamp(scroll, 0, form->most_scroll);
}

// Draws the bar in the middle of the strip, if anything is out of sight.
static void draw_scroll_bar(Canvas *canvas, Box strip, float scroll, float most_scroll) {
    if (most_scroll <= 0) {
        return;
    }
    Box bar = box_centred(strip, 4, strip.height);
    float length = fmaxf(bar.height * bar.height / (bar.height + most_scroll), 16);
    canvas_box(canvas, bar, 2, faded(CREASE, 0.6f));
    cut_top(&bar, (bar.height - length) * scroll / most_scroll, 0);
    canvas_box(canvas, cut_top(&bar, length, 0), 2, FAINT_INK);
}

void form_end_body(Form *form) {
    if (!form->in_body) {
        return;
    }
    Box body = form->body;
    form->in_body = false;
    form->body_count = form->count;
    if (form->focus < 0) {
        form->focus = form->body_count + form->focus_after_body;
    }
    // The gap after the last row is not part of the contents.
    form->content_height = form->space.y + form->scroll - body.y - GAP;
    float excess = form->content_height - body.height;
    form->most_scroll = excess > 1 ? excess : 0;
    canvas_clip(form->canvas, NULL);
    // The bar is in the card's margin.
    Box strip = {body.x + body.width + 2, body.y, 14, body.height};
    if (form->most_scroll > 0 && is_pointed_at(form, strip) && form_take(form, PRESS_CLICK)) {
        float share = (pointer_on_canvas(form).y - body.y) / body.height;
        form->scroll = share * form->content_height - body.height / 2;
    }
    form->scroll = glm_clamp(form->scroll + form->wheel, 0, form->most_scroll);
    form->wheel = 0;
    draw_scroll_bar(form->canvas, strip, form->scroll, form->most_scroll);
}

// Both return how poor a choice `to` is for a step from `from`. `direction` is 1 or -1.
static float cost_across(Box from, Box to, float direction) {
    float ahead = (to.x - from.x) * direction;
    if (ahead < 1 || gap(from.x, from.width, to.x, to.width) == 0) {
        return INFINITY;
    }
    return ahead + 3 * gap(from.y, from.height, to.y, to.height) + 0.01f * fabsf(to.y - from.y);
}

static float cost_down(Box from, Box to, float direction) {
    float ahead = (to.y - from.y) * direction;
    float aside = gap(from.x, from.width, to.x, to.width);
    bool is_level = aside > 0 && gap(from.y, from.height, to.y, to.height) == 0;
    float cost = ahead + 3 * aside;
    // What is not ahead is the last resort, which takes the focus from the last row to the first.
    if (ahead < 1 || is_level) {
        cost += 1e4f;
    }
    // Rows of two columns need not line up, and up and down should stay in the column.
    if (aside > 0) {
        cost += 1e3f;
    }
    return cost + 0.01f * fabsf(to.x - from.x);
}

static int neighbour(const Form *form, Side side) {
    Box from = form->widgets[form->focus].box;
    int best = form->focus;
    float least = INFINITY;
    for (int i = 0; i < form->count; i++) {
        Box to = form->widgets[i].box;
        float cost = side_dx(side) ? cost_across(from, to, (float)side_dx(side))
                                   : cost_down(from, to, (float)side_dy(side));
        if (i != form->focus && cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

// Up and down scroll through any text on the way, so that all of it can be read with no mouse.
static void move_focus(Form *form, Side side) {
    int next = neighbour(form, side);
    float down = (float)side_dy(side);
    bool is_ahead = (form->widgets[next].box.y - form->widgets[form->focus].box.y) * down >= 1;
    float end = down > 0 ? form->most_scroll : 0;
    float wanted = is_ahead ? scroll_to(form, next) : end;
    float distance = (wanted - form->scroll) * down;
    float stride = 0.7f * form->body.height;
    if (distance > (is_ahead ? stride : 2)) {
        form->scroll += down * fminf(distance, stride);
        return;
    }
    if (next != form->focus && side_dy(side)) {
        form->scroll = scroll_to(form, next);
    }
    form->focus = next;
}

void form_end(Form *form) {
    form_end_body(form);
    canvas_face(form->canvas, (Facing){0});
    form->pointer_moved = false;
    form->is_running = false;
    if (form->count == 0 || form->was_used) {
        return;
    }
    form->focus = clamp_int(form->focus, 0, form->count - 1);
    if (form->seeks_focus && form->focus < form->body_count) {
        form->scroll = scroll_to(form, form->focus);
    }
    form->seeks_focus = form->press == PRESS_NEXT;
    if (form->press < PRESS_NEXT) {
        move_focus(form, (Side)form->press);
    } else if (form->press == PRESS_NEXT) {
        bool back = form->event.type == SDL_KEYDOWN && form->event.key.keysym.mod & KMOD_SHIFT;
        form->focus = (form->focus + (back ? form->count - 1 : 1)) % form->count;
    }
}

bool form_take(Form *form, Press press) {
    if (form->press != press) {
        return false;
    }
    form->press = PRESS_NONE;
    form->was_used = true;
    return true;
}

const char *form_focused_label(const Form *form) {
    return form->focus < form->count ? form->widgets[form->focus].label : "";
}

static void add_widget(Form *form, Box box, const char *label) {
    if (form->in_body) {
        box.y += form->scroll;
    }
    form->widgets[form->count] = (Widget){.box = box};
    SDL_utf8strlcpy(form->widgets[form->count].label, label, WIDGET_LABEL_CAPACITY);
    form->count = min_int(form->count + 1, MOST_WIDGETS - 1);
}

static void note_kind(Form *form, WidgetKind kind, const char *value, bool is_on) {
    if (!form->is_read_only) {
        Widget *widget = &form->widgets[form->count - 1];
        widget->kind = kind;
        widget->is_on = is_on;
        SDL_utf8strlcpy(widget->value, value, sizeof widget->value);
    }
}

void form_note_option(Form *form, bool is_chosen) {
    note_kind(form, WIDGET_OPTION, "", is_chosen);
}

bool form_area(Form *form, Box box, const char *label) {
    if (form->pointer_moved && is_pointed_at(form, box)) {
        form->focus = form->count;
    }
    bool focused = form->focus == form->count;
    add_widget(form, box, label);
    note_kind(form, WIDGET_AREA, "", false);
    return focused;
}

typedef struct {
    bool focused;
    bool pressed;
} TileState;

// The focus is a thick ring of ink, which is plain to see without colour.
static TileState run_tile(Form *form, Box box, const char *label, vec4s colour, vec4s edge) {
    Canvas *canvas = form->canvas;
    if (form->is_read_only) {
        canvas_edged_box(canvas, box, CORNER_RADIUS, faded(WELL, 0), 0.5f, CREASE);
        return (TileState){0};
    }
    bool under = is_pointed_at(form, box) && (!form->in_body || is_pointed_at(form, form->body));
    if (under && (form->pointer_moved || form->press == PRESS_CLICK)) {
        form->focus = form->count;
    }
    bool focused = form->focus == form->count && !form->was_used;
    add_widget(form, box, label);
    if (focused) {
        canvas_edged_box(canvas, grown(box, RING_REACH), CORNER_RADIUS + RING_REACH, faded(INK, 0),
                         2, INK);
    }
    canvas_edged_box(canvas, box, CORNER_RADIUS, colour, 0.5f, edge);
    bool pressed = focused && form_take(form, under && form->press == PRESS_CLICK ? PRESS_CLICK
                                                                                  : PRESS_ACCEPT);
    return (TileState){.focused = focused, .pressed = pressed};
}

bool form_tile(Form *form, Box box, const char *label) {
    return run_tile(form, box, label, WELL, WELL).pressed;
}

static bool run_button(Form *form, Box box, const char *label, vec4s colour, TextStyle style) {
    bool pressed = run_tile(form, box, label, colour, colour).pressed;
    canvas_label(form->canvas, box_inset(box, 5, 0), centred(style), "%s", label);
    return pressed;
}

bool form_button(Form *form, Box box, const char *label) {
    return run_button(form, box, label, WELL, plain_text());
}

bool form_main_button(Form *form, Box box, const char *label) {
    vec4s paper = PANEL;
    paper.w = 1;
    return run_button(form, box, label, ACCENT, in_colour(large_text(), paper));
}

bool form_quiet_button(Form *form, Box box, const char *label) {
    return run_button(form, box, label, faded(WELL, 0), in_colour(plain_text(), FAINT_INK));
}

// Returns how far the log can go towards `wanted`, which is a distance down its text.
static float log_step(float wanted, float scroll_back, float most) {
    return scroll_back - glm_clamp(scroll_back - wanted, 0, most);
}

// At either end of the log, the wheel and the keys go on to the page.
Box form_begin_log(Form *form, Box box, const char *label, float text_height, float *scroll_back) {
    TileState tile = run_tile(form, box, label, faded(WELL, 0), CREASE);
    note_kind(form, WIDGET_LOG, "", false);
    Box inside = box_inset(box, LOG_MARGIN, 0.5f * GAP);
    float most = fmaxf(text_height - inside.height, 0);
    float back = fminf(*scroll_back, most);
    if (is_pointed_at(form, box)) {
        float step = log_step(form->wheel, back, most);
        form->wheel -= step;
        back -= step;
    }
    if (tile.focused && back < most && form_take(form, PRESS_UP)) {
        back = fminf(back + inside.height / 2, most);
    } else if (tile.focused && back > 0 && form_take(form, PRESS_DOWN)) {
        back = fmaxf(back - inside.height / 2, 0);
    }
    *scroll_back = back;
    Box edge = box_inset(box, 0, GAP);
    draw_scroll_bar(form->canvas, cut_right(&edge, LOG_MARGIN, 0), most - back, most);
    Box clip = box_shared(inside, form->canvas->clip);
    canvas_clip(form->canvas, &clip);
    return (Box){inside.x, inside.y + inside.height - text_height + back, inside.width, ENDLESS};
}

void form_end_log(Form *form) {
    clip_to_body(form);
}

// Cuts the label off the left of the row. It gets at least the one share of it, and at most the
// other.
static void cut_label(Form *form, Box *row, const char *label, float least, float most) {
    if (label[0]) {
        float width = canvas_text_width(form->canvas, plain_text(), label);
        width = glm_clamp(width, least * row->width, most * row->width);
        canvas_label(form->canvas, cut_left(row, width, GAP), in_colour(plain_text(), FAINT_INK),
                     "%s", label);
    }
}

static void draw_step_arrow(Canvas *canvas, Box box, float direction, vec4s colour) {
    vec2s tip = add2(box_middle(box), v2(3.5f * direction, 0));
    canvas_triangle(canvas, tip, v2(direction, 0), 7, 11, colour);
}

int form_stepper(Form *form, Box box, const char *label, const char *value) {
    Canvas *canvas = form->canvas;
    bool clicked = form->press == PRESS_CLICK;
    TileState tile = run_tile(form, box, label[0] ? label : value, WELL, WELL);
    note_kind(form, WIDGET_STEPPER, value, false);
    Box rest = tile_inside(box);
    // Values line up from row to row, but a long one takes what its label does not need.
    bool is_long = canvas_text_width(canvas, plain_text(), value) + 44 > 0.55f * rest.width;
    cut_label(form, &rest, label, is_long ? 0 : 0.42f, 0.6f);
    if (!form->is_read_only) {
        vec4s colour = tile.focused ? INK : FAINT_INK;
        draw_step_arrow(canvas, cut_left(&rest, 12, 4), -1, colour);
        draw_step_arrow(canvas, cut_right(&rest, 12, 4), 1, colour);
    }
    canvas_label(canvas, rest, centred(plain_text()), "%s", value);
    if (tile.pressed) {
        return clicked && pointer_on_canvas(form).x < rest.x + 0.4f * rest.width ? -1 : 1;
    }
    if (!tile.focused) {
        return 0;
    }
    if (form_take(form, PRESS_RIGHT)) {
        return 1;
    }
    return form_take(form, PRESS_LEFT) ? -1 : 0;
}

bool form_choice(Form *form, Box box, const char *label, int *value, const char *const *names) {
    int count = 1;
    while (names[count]) {
        count++;
    }
    int step = form_stepper(form, box, label, names[*value]);
    *value = (*value + step + count) % count;
    return step != 0;
}

bool form_toggle(Form *form, Box box, const char *label, bool *value) {
    bool pressed = form_tile(form, box, label);
    if (pressed) {
        *value = !*value;
    }
    Box rest = tile_inside(box);
    Box track = box_centred(cut_right(&rest, 38, GAP), 38, 20);
    cut_label(form, &rest, label, 1, 1);
    note_kind(form, WIDGET_SWITCH, "", *value);
    if (form->is_read_only) {
        canvas_tell(form->canvas, track, *value ? C_("switch", "on") : C_("switch", "off"));
    }
    // A switch that is on is filled, with its knob at the right. One that is off is only an
    // outline.
    if (*value) {
        canvas_box(form->canvas, track, 10, ACCENT);
        canvas_disc(form->canvas, box_middle(cut_right(&track, 20, 0)), 7, PANEL);
    } else {
        canvas_edged_box(form->canvas, track, 10, faded(FAINT_INK, 0), 1, FAINT_INK);
        canvas_disc(form->canvas, box_middle(cut_left(&track, 20, 0)), 5, FAINT_INK);
    }
    return pressed;
}

// Typing is not held to one key for each picture.
static void take_typing(Form *form, TextField field) {
    text_edit_apply(field.text, field.capacity, &form->event);
    while (form->press == PRESS_NONE && form->event_count > 0 &&
           press_of(form->events) == PRESS_NONE) {
        next_event(form);
        text_edit_apply(field.text, field.capacity, &form->event);
    }
}

bool form_field(Form *form, Box box, TextField field) {
    TileState tile = run_tile(form, box, field.label, faded(FAINT_INK, 0), FAINT_INK);
    if (tile.focused) {
        form->has_text_focus = true;
    }
    if (tile.pressed) {
        form->field_was_pressed = true;
    }
    // The caller needs the event that pressed it, and letters after Enter belong to what comes
    // next.
    if (tile.focused && !tile.pressed) {
        take_typing(form, field);
    }

    TextStyle style = field.text[0] ? plain_text() : small_text();
    Box rest = tile_inside(box);
    cut_label(form, &rest, field.label, 0, 0.5f);
    cut_left(&rest, 0.5f * GAP, 0);
    const char *shown = field.text[0] ? field.text : field.example;
    char stars[LINE_CAPACITY] = "";
    if (field.secret && field.text[0]) {
        shown = memset(stars, '*', (size_t)min_int((int)strlen(field.text), LINE_CAPACITY - 1));
    }
    note_kind(form, WIDGET_FIELD, field.text[0] ? shown : "", false);
    if (field.text[0]) {
        shown = text_edit_ending(form->canvas, style, shown, rest.width - 4);
    }
    float width = canvas_label(form->canvas, rest, style, "%s", shown);
    if (tile.focused) {
        form->canvas->edited = field.text;
        form->canvas->edited_is_secret = field.secret;
        Box typed = {rest.x - (field.text[0] ? 0.0f : 4.0f), rest.y, field.text[0] ? width : 0,
                     rest.height};
        text_edit_draw_caret(form->canvas, typed, plain_text(), field.text[0] ? shown : "");
    }
    return tile.pressed;
}
