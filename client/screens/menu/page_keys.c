// Choosing the keys and the gamepad's button for each action.
#include "menu/pages.h"

// The last place is the button's.
enum { PLACES = KEYS_PER_ACTION + 1, ROWS = (ACTION_COUNT + 1) / 2 };

typedef struct {
    // The place that is being chosen, as an index over those of all actions, plus one. Else 0.
    int rebinding;
} KeysPage;

// Delete clears it. Esc, Start or a click leaves it as it was.
static void take_new_binding(Menu *menu, KeysPage *page) {
    Form *form = &menu->form;
    const SDL_Event *event = &form->event;
    SDL_Scancode key = event->type == SDL_KEYDOWN && !event->key.repeat ? event->key.keysym.scancode
                                                                        : SDL_SCANCODE_UNKNOWN;
    bool is_button = event->type == SDL_CONTROLLERBUTTONDOWN;
    div_t place = div(page->rebinding - 1, PLACES);
    Bindings *bindings = &menu->context->preferences.bindings;
    if (place.rem == KEYS_PER_ACTION) {
        if (key == SDL_SCANCODE_DELETE ||
            (is_button && event->cbutton.button != SDL_CONTROLLER_BUTTON_START)) {
            bindings_set_button(bindings, (Action)place.quot,
                                is_button ? event->cbutton.button : SDL_CONTROLLER_BUTTON_INVALID);
        }
    } else if (key == SDL_SCANCODE_DELETE) {
        bindings->keys[place.quot][place.rem] = SDL_SCANCODE_UNKNOWN;
    } else if (key != SDL_SCANCODE_ESCAPE && key != SDL_SCANCODE_F11 &&
               SDL_GetScancodeName(key)[0]) {
        bindings_set(bindings, (Action)place.quot, place.rem, key);
    }
    if (key != SDL_SCANCODE_UNKNOWN || is_button || event->type == SDL_MOUSEBUTTONDOWN) {
        page->rebinding = 0;
        context_commit_preferences(menu->context);
    }
    form->press = PRESS_NONE;
    form->pointer_moved = false;
}

static void run_action(Menu *menu, KeysPage *page, Box row, int action) {
    const Bindings *bindings = &menu->context->preferences.bindings;
    canvas_text(menu->form.canvas, v2(row.x + 2, row.y + row.height / 2), (TextStyle){15, INK},
                "%s", ACTIONS[action].title);
    for (int place = 0; place < PLACES; place++) {
        int number = action * PLACES + place + 1;
        KeyLabel label = place < KEYS_PER_ACTION ? key_label(bindings->keys[action][place])
                                                 : button_label(bindings->buttons[action]);
        if (form_button(&menu->form,
                        (Box){row.x + row.width - 282 + 96 * (float)place, row.y, 90, row.height},
                        page->rebinding == number ? "Press…" : label.text)) {
            page->rebinding = number;
        }
    }
}

static void run_keys(Menu *menu) {
    KeysPage *page = menu_state(menu);
    Box space = menu_wide_panel(menu);
    if (page->rebinding) {
        take_new_binding(menu, page);
    }
    Box row = {0};
    for (int action = 0; action < ACTION_COUNT; action++) {
        if (action % ROWS == 0) {
            row = menu_column(menu, space, action / ROWS);
            TextStyle heading = {12, FAINT_INK, ALIGN_CENTRE};
            canvas_text(menu->form.canvas, v2(row.x + row.width - 189, row.y + 8), heading, "Keys");
            canvas_text(menu->form.canvas, v2(row.x + row.width - 45, row.y + 8), heading,
                        "Gamepad");
            row = (Box){row.x, row.y + 20, row.width, 37};
        }
        run_action(menu, page, next_row(&row), action);
    }
    menu_foot_note(
        menu, 2, GOLD,
        page->rebinding ? "Press the new one. Delete clears it, and Esc or Start keeps it." : "");
    menu_back_button(menu);
    if (menu_foot_button(menu, 1, "Defaults")) {
        menu->context->preferences.bindings = bindings_default();
        context_commit_preferences(menu->context);
    }
}

const Page KEYS_PAGE = {"Keys", run_keys, sizeof(KeysPage)};
