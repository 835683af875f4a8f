#include "app/outline.h"

#include "base/alloc.h"
#include "menu/pages.h"
#include "play/play_hud.h"
#include "speech/narrator.h"

static const char *const KIND_NAMES[] = {
    [WIDGET_BUTTON] = "button",   [WIDGET_OPTION] = "option", [WIDGET_SWITCH] = "switch",
    [WIDGET_STEPPER] = "stepper", [WIDGET_FIELD] = "field",   [WIDGET_LOG] = "log",
    [WIDGET_AREA] = "area"};

static bool last_widget_holds(const Form *form, Box text) {
    if (form->count == 0 || (!form->in_body && form->count == form->body_count)) {
        return false;
    }
    const Widget *widget = &form->widgets[form->count - 1];
    // A log's lines may have scrolled out of it, but they are all clipped to it.
    if (widget->kind == WIDGET_LOG) {
        return form->canvas->clip.width < widget->box.width;
    }
    text.y += form->in_body ? form->scroll : 0;
    return box_holds(widget->box, box_middle(text));
}

void outliner_listen(void *listener, Box box, const char *text) {
    Outliner *outliner = listener;
    const Menu *menu = screen_stack_menu(outliner->screens);
    if (!menu || !menu->form.is_running) {
        return;
    }
    const Form *form = &menu->form;
    outliner->texts =
        alloc_reserve(outliner->texts, &outliner->capacity, outliner->count + 1, sizeof(DrawnText));
    outliner->texts[outliner->count++] = (DrawnText){.start = outliner->letters.size,
                                                     .box = box,
                                                     .is_in_body = form->in_body,
                                                     .widget = form->count - 1,
                                                     .is_in_widget = last_widget_holds(form, box)};
    bytes_append(&outliner->letters, text, strlen(text) + 1);
}

static const char *letters_of(const Outliner *outliner, const DrawnText *text) {
    return (const char *)outliner->letters.data + text->start;
}

// A text that was cut inside a character is not valid in JSON.
static json_t *string_of(const char *text) {
    json_t *string = json_string(text);
    return string ? string : json_string("");
}

static json_t *item_of(const char *kind, const char *name, Box box) {
    return json_pack("{ss so s[iiii]}", "kind", kind, "name", string_of(name), "box", (int)box.x,
                     (int)box.y, (int)ceilf(box.width), (int)ceilf(box.height));
}

// What has scrolled away is squeezed against the body's edge, where it covers nothing.
static Box box_in_window(const Menu *menu, Box box, bool is_in_body) {
    const Form *form = &menu->form;
    if (is_in_body) {
        float last = form->body.y + form->body.height;
        float bottom = glm_clamp(box.y + box.height, form->body.y, last);
        box.y = glm_clamp(box.y, form->body.y, last);
        box.height = fmaxf(bottom - box.y, 1);
    }
    box = canvas_place_of_widget(form->canvas, box);
    float scale = window_size(&menu->context->window).x / form->canvas->width;
    return (Box){box.x * scale, box.y * scale, box.width * scale, box.height * scale};
}

static json_t *details_of(const Outliner *outliner, const Widget *widget, const DrawnText *first,
                          const DrawnText *end) {
    json_t *details = json_array();
    for (const DrawnText *text = first; text < end; text++) {
        const char *letters = letters_of(outliner, text);
        if (text->is_in_widget && !strstr(widget->label, letters) &&
            !strstr(widget->value, letters)) {
            json_array_append_new(details, string_of(letters));
        }
    }
    return details;
}

static json_t *widget_item(const Menu *menu, int number, json_t *details) {
    const Form *form = &menu->form;
    const Widget *widget = &form->widgets[number];
    bool is_in_body = number < form->body_count;
    Box box = widget->box;
    box.y -= is_in_body ? form->scroll : 0;
    json_t *item =
        item_of(KIND_NAMES[widget->kind], widget->label, box_in_window(menu, box, is_in_body));
    json_object_update_new(item, json_pack("{si so sb so}", "number", number, "value",
                                           string_of(widget->value), "is_on", widget->is_on,
                                           "details", details));
    return item;
}

static bool is_beside(const DrawnText *text, const DrawnText *other) {
    return !other->is_in_widget && other->is_in_body == text->is_in_body &&
           fabsf(box_middle(text->box).y - box_middle(other->box).y) < 2;
}

// Texts that share a line, such as a name and its score, are read as one. Returns the next text.
static const DrawnText *add_line(const Outliner *outliner, json_t *items, const DrawnText *first,
                                 const DrawnText *end) {
    const DrawnText *after = first + 1;
    while (after < end && is_beside(first, after)) {
        after++;
    }
    Text line = text_of("%s", letters_of(outliner, first));
    Box box = first->box;
    for (const DrawnText *text = first + 1; text < after; text++) {
        const char *letters = letters_of(outliner, text);
        line = text->box.x < box.x ? text_of("%s, %s", letters, line.text)
                                   : text_of("%s, %s", line.text, letters);
        float right = fmaxf(box.x + box.width, text->box.x + text->box.width);
        box.x = fminf(box.x, text->box.x);
        box.width = right - box.x;
    }
    box = box_in_window(screen_stack_menu(outliner->screens), box, first->is_in_body);
    // A paragraph can be longer than a line.
    const char *words = after == first + 1 ? letters_of(outliner, first) : line.text;
    json_array_append_new(items, item_of("text", words, box));
    return after;
}

static json_t *menu_outline(const Outliner *outliner, const Menu *menu) {
    const Form *form = &menu->form;
    const Page *page = menu->stack[menu->depth - 1].page;
    const char *title = page == &TITLE_PAGE ? "Snakefold" : translated(page->title);
    const DrawnText *text = outliner->texts;
    const DrawnText *last = text + outliner->count - 1;
    // The title is drawn last, and is read first.
    const DrawnText *end_of_all = strcmp(letters_of(outliner, last), title) == 0 ? last : last + 1;
    json_t *items =
        json_pack("[o]", item_of("heading", title, box_in_window(menu, menu->header, false)));
    for (int number = -1; number < form->count; number++) {
        const DrawnText *end = text;
        while (end < end_of_all && end->widget == number) {
            end++;
        }
        if (number >= 0) {
            json_t *details = details_of(outliner, &form->widgets[number], text, end);
            json_array_append_new(items, widget_item(menu, number, details));
        }
        while (text < end) {
            text = text->is_in_widget ? text + 1 : add_line(outliner, items, text, end);
        }
    }
    return json_pack("{ss sb so si}", "title", title, "is_menu", true, "items", items, "focus",
                     form->focus);
}

// A button that is not drawn is a dot in the corner.
static Box button_box(const Touch *touch, int key) {
    for (int i = 0; i < touch->button_count; i++) {
        const TouchButton *button = &touch->buttons[i];
        if ((int)button->key == key) {
            return (Box){button->centre.x - button->radius, button->centre.y - button->radius,
                         2 * button->radius, 2 * button->radius};
        }
    }
    return (Box){0, 0, 1, 1};
}

static json_t *numbered(json_t *item, int number) {
    json_object_set_new(item, "number", json_integer(number));
    return item;
}

static void add_button(json_t *items, const PlayScreen *play, KeyButton button) {
    const Controls *controls = &play->context->controls;
    bool is_pull = play_is_in_quest(play) && button.key == controls_key(controls, ACTION_BOOST);
    // With a keyboard, Pull is held and not switched on.
    if (!button.label || (is_pull && !play_is_touched(play))) {
        return;
    }
    json_t *item = item_of(is_pull ? "switch" : "button", button.label,
                           button_box(&controls->touch, (int)button.key));
    json_object_set_new(item, "is_on", json_boolean(button.is_on));
    json_array_append_new(items, numbered(item, (int)button.key));
}

static void add_buttons(json_t *items, const PlayScreen *play) {
    TouchLayout layout = play_hud_buttons(play);
    // After a win, the key that opens the chat leads on instead.
    for (int i = 0; i < MOST_SMALL_BUTTONS; i++) {
        if (layout.small[i].key == layout.large[0].key) {
            layout.small[i].label = NULL;
        }
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (layout.arrows == SIDE_COUNT || (layout.arrows > 0 && side_dx((Side)side))) {
            add_button(items, play,
                       (KeyButton){direction_words((Side)side), layout.directions[side]});
        }
    }
    for (int i = 0; i < MOST_LARGE_BUTTONS; i++) {
        add_button(items, play, layout.large[i]);
    }
    for (int i = 0; i < MOST_SMALL_BUTTONS; i++) {
        add_button(items, play, layout.small[i]);
    }
}

static void add_board(json_t *items, const PlayScreen *play, const Bytes *board) {
    const Context *context = play->context;
    float scale = window_size(&context->window).x / context->canvas.width;
    Box stage = play->match_view.hud.layout.stage;
    stage = (Box){stage.x * scale, stage.y * scale, stage.width * scale, stage.height * scale};
    // A finger that explores the board finds the button that reads it.
    json_array_append_new(
        items, numbered(item_of("button", read_board_label(), stage), READ_BOARD_BUTTON));
    if (board->size > 0) {
        Bytes lines = {0};
        bytes_append(&lines, board->data, board->size);
        bytes_put_fixed(&lines, 0, 1);
        json_array_append_new(items, item_of("text", (const char *)lines.data, (Box){0, 0, 1, 1}));
        bytes_free(&lines);
    }
}

static json_t *game_outline(const ScreenStack *screens, const Bytes *board) {
    const PlayScreen *play = screens->game->play;
    bool has_scene = play && play->match_view.scene;
    bool is_quest = has_scene && play_is_in_quest(play);
    const char *title = is_quest ? board_title() : "Snakefold";
    vec2s window = window_size(&screens->game_menu.context->window);
    // While this has the focus, a screen reader passes the keys on.
    json_t *area = item_of("area", title, (Box){0, 0, window.x, window.y});
    json_t *items = json_pack("[o]", numbered(area, SDL_SCANCODE_UNKNOWN));
    if (has_scene) {
        add_buttons(items, play);
    }
    if (is_quest) {
        add_board(items, play, board);
    }
    return json_pack("{ss sb so si}", "title", title, "is_menu", false, "items", items, "focus",
                     SDL_SCANCODE_UNKNOWN);
}

json_t *outliner_finish(Outliner *outliner, const Bytes *board) {
    const Menu *menu = screen_stack_menu(outliner->screens);
    json_t *outline = NULL;
    if (!menu) {
        outline = game_outline(outliner->screens, board);
    } else if (outliner->count > 0 && !menu->is_new_page) {
        outline = menu_outline(outliner, menu);
    }
    outliner->count = 0;
    outliner->letters.size = 0;
    return outline;
}

void outliner_free(Outliner *outliner) {
    free(outliner->texts);
    bytes_free(&outliner->letters);
}

static bool has_widget(const Menu *menu, int number) {
    return menu && !menu->is_new_page && number >= 0 && number < menu->form.count;
}

void outline_focus(ScreenStack *screens, int number) {
    Menu *menu = screen_stack_menu(screens);
    if (has_widget(menu, number)) {
        menu->form.focus = number;
        menu->form.seeks_focus = true;
    }
}

static SDL_Event press_of_key(int key) {
    return (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = (SDL_Scancode)key}};
}

void outline_use(ScreenStack *screens, int number, int step) {
    Menu *menu = screen_stack_menu(screens);
    if (!menu) {
        SDL_Event press = press_of_key(number);
        screen_stack_handle_event(screens, &press);
        return;
    }
    if (!has_widget(menu, number)) {
        return;
    }
    outline_focus(screens, number);
    SDL_Event press = press_of_key(SDL_SCANCODE_RETURN);
    if (step != 0) {
        bool goes_right = (step > 0) != menu->form.canvas->language->is_right_to_left;
        press = press_of_key(goes_right ? SDL_SCANCODE_RIGHT : SDL_SCANCODE_LEFT);
    }
    form_queue(&menu->form, &press, window_size(&menu->context->window));
}
