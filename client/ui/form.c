#include "ui/form.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "ui/text_edit.h"

#include <string.h>

static const vec4s FOCUS = {{0.49f, 0.94f, 0.24f, 1}};
static const float WHEEL_STEP = 48;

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
    } else if (event->type == SDL_MOUSEWHEEL) {
        form->scroll -= event->wheel.which == SDL_TOUCH_MOUSEID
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

static void next_event(Form *form) {
    form->event = form_dequeue(form);
    form->press = press_of(&form->event);
}

void form_begin(Form *form) {
    next_event(form);
    form->count = form->body_count = 0;
    form->body = (Box){0};
    form->has_text_focus = form->field_was_pressed = form->was_used = false;
}

// How far it is from one range to another, which is 0 where they overlap.
static float gap(float start, float size, float other_start, float other_size) {
    return fmaxf(fmaxf(other_start - start - size, start - other_start - other_size), 0);
}

static vec2s pointer_on_canvas(const Form *form) {
    return v2(form->pointer.x * form->canvas->width, form->pointer.y * form->canvas->height);
}

static bool is_pointed_at(const Form *form, Box box) {
    return box_holds(box, pointer_on_canvas(form));
}

Box form_begin_body(Form *form, Box box) {
    form->body = box;
    form->in_body = true;
    form->scroll = glm_clamp(form->scroll, 0, form->most_scroll);
    canvas_clip(form->canvas, &(Box){box.x - 8, box.y - 2, box.width + 16, box.height + 4});
    box.y -= form->scroll;
    form->canvas->lowest = box.y;
    return box;
}

// The least scrolling that shows the widget. One above or below the body goes with that end of it.
static float scroll_to(const Form *form, int widget) {
    Box box = form->widgets[widget].box;
    float top = box.y - form->body.y;
    // The margins give a glimpse of what is beyond, or of the heading above.
    float scroll = fminf(fmaxf(form->scroll, top + box.height + 16 - form->body.height), top - 32);
    return glm_clamp(scroll, 0, form->most_scroll);
}

void form_end_body(Form *form) {
    if (!form->in_body) {
        return;
    }
    Box body = form->body;
    form->in_body = false;
    form->body_count = form->count;
    float excess = form->canvas->lowest + form->scroll - body.y - body.height;
    // Text is on whole pixels, so its lowest edge varies a little as it scrolls.
    form->most_scroll = excess > 2 ? excess : 0;
    canvas_clip(form->canvas, NULL);
    if (form->most_scroll > 0) {
        float share = body.height / (body.height + form->most_scroll);
        Box bar = {body.x + body.width + 9, body.y, 5, body.height};
        canvas_box(form->canvas, bar, 2.5f, faded(INK, 0.14f));
        canvas_box(form->canvas, (Box){bar.x, bar.y + share * form->scroll, 5, share * bar.height},
                   2.5f, FAINT_INK);
        if (is_pointed_at(form, (Box){bar.x - 7, bar.y, 20, bar.height}) &&
            form_take(form, PRESS_CLICK)) {
            form->scroll = (pointer_on_canvas(form).y - bar.y) / share - bar.height / 2;
        }
    }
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
    if (form->body.height <= 0) {
        form->most_scroll = 0;
    }
    form->pointer_moved = false;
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
    } else if (form->body.height > 0 && box.y > form->body.y) {
        box.y += form->most_scroll;
    }
    form->widgets[form->count].box = box;
    SDL_utf8strlcpy(form->widgets[form->count].label, label, WIDGET_LABEL_CAPACITY);
    form->count = min_int(form->count + 1, MOST_WIDGETS - 1);
}

typedef struct {
    bool focused;
    bool pressed;
} TileState;

static TileState run_tile(Form *form, Box box, const char *label) {
    if (form->is_read_only) {
        canvas_box(form->canvas, box, 9, faded(INK, 0.05f));
        return (TileState){0};
    }
    bool under = is_pointed_at(form, box) && (!form->in_body || is_pointed_at(form, form->body));
    if (under && (form->pointer_moved || form->press == PRESS_CLICK)) {
        form->focus = form->count;
    }
    bool focused = form->focus == form->count && !form->was_used;
    add_widget(form, box, label);
    if (!focused) {
        canvas_box(form->canvas, box, 9, (vec4s){{0.17f, 0.19f, 0.3f, 0.72f}});
        return (TileState){0};
    }
    canvas_box(form->canvas, box, 9, FOCUS);
    canvas_box(form->canvas, (Box){box.x + 2, box.y + 2, box.width - 4, box.height - 4}, 7,
               (vec4s){{0.13f, 0.24f, 0.14f, 1}});
    bool pressed =
        form_take(form, under && form->press == PRESS_CLICK ? PRESS_CLICK : PRESS_ACCEPT);
    return (TileState){.focused = true, .pressed = pressed};
}

bool form_tile(Form *form, Box box, const char *label) {
    return run_tile(form, box, label).pressed;
}

static float text_size(Box box) {
    return fminf(0.44f * box.height, 15 + 0.3f * (box.height - 34));
}

bool form_button(Form *form, Box box, const char *label) {
    bool pressed = form_tile(form, box, label);
    TextStyle style = {
        .size = text_size(box), .colour = INK, .align = ALIGN_CENTRE, .bold = box.height > 44};
    canvas_text(form->canvas, v2(box.x + box.width / 2, box.y + box.height / 2),
                canvas_shrink(form->canvas, style, label, box.width - 10), "%s", label);
    return pressed;
}

// Returns the part of the row that is left for the value.
static Box draw_label(Form *form, Box box, const char *label, float share) {
    float taken = label[0] ? share * box.width : 0;
    TextStyle style = {.size = text_size(box), .colour = FAINT_INK};
    canvas_text(form->canvas, v2(box.x + 14, box.y + box.height / 2),
                canvas_shrink(form->canvas, style, label, taken - 12), "%s", label);
    return (Box){box.x + taken, box.y, box.width - taken, box.height};
}

int form_stepper(Form *form, Box box, const char *label, const char *value) {
    bool clicked = form->press == PRESS_CLICK;
    TileState tile = run_tile(form, box, label[0] ? label : value);
    Box rest = draw_label(form, box, label, strlen(label) > 8 ? 0.52f : 0.3f);
    float y = box.y + box.height / 2;
    vec4s idle = faded(FAINT_INK, form->is_read_only ? 0 : 0.6f);
    vec4s arrows = tile.focused ? FOCUS : idle;
    canvas_arrow(form->canvas, v2(rest.x + 12, y), v2(-1, 0), 7, arrows);
    canvas_arrow(form->canvas, v2(rest.x + rest.width - 14, y), v2(1, 0), 7, arrows);
    canvas_text(form->canvas, v2(rest.x + rest.width / 2, y),
                (TextStyle){.size = text_size(box),
                            .colour = INK,
                            .align = ALIGN_CENTRE,
                            .most_width = rest.width - 48},
                "%s", value);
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
    draw_label(form, box, label, 1 - 58 / box.width);
    vec2s end = v2(box.x + box.width - 24, box.y + box.height / 2);
    canvas_line(form->canvas, v2(end.x - 18, end.y), end, 20,
                *value ? faded(FOCUS, 0.8f) : faded(INK, 0.22f));
    canvas_disc(form->canvas, v2(end.x - (*value ? 0.0f : 18), end.y), 7.5f, INK);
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
    TileState tile = run_tile(form, box, field.label);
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

    TextStyle style = {.size = text_size(box),
                       .colour = field.text[0] ? INK : faded(FAINT_INK, 0.5f)};
    Box rest = draw_label(form, box, field.label,
                          (canvas_text_width(form->canvas, style, field.label) + 16) / box.width);
    const char *shown = field.text[0] ? field.text : field.example;
    char stars[LINE_CAPACITY] = "";
    if (field.secret && field.text[0]) {
        shown = memset(stars, '*', (size_t)min_int((int)strlen(field.text), LINE_CAPACITY - 1));
    }
    // The end is where the typing is, so a long text loses its start.
    while (canvas_text_width(form->canvas, style, shown) > rest.width - 30 && strlen(shown) > 4) {
        shown += 1 + strlen(shown) / 16;
        while ((*shown & 0xC0) == 0x80) {
            shown++;
        }
    }
    vec2s at = v2(rest.x + 14, box.y + box.height / 2);
    float width = canvas_text(form->canvas, at, style, "%s", shown);
    if (tile.focused) {
        form->canvas->edited = field.text;
        form->canvas->edited_is_secret = field.secret;
        text_edit_draw_caret(form->canvas, v2(at.x + (field.text[0] ? width : -4), at.y),
                             (TextStyle){.size = style.size, .colour = FOCUS});
    }
    return tile.pressed;
}
