// Settings, and the keys. Each change acts and is saved at once.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"

static bool choose_percent(Form *form, Box box, const char *label, int *value, int low, int high) {
    int step = form_stepper(form, box, label, path_of("%d%%", *value).text);
    *value = clamp_int(*value + 10 * step, low, high);
    return step;
}

static bool choose_frame_cap(Form *form, Box box, int *cap) {
    static const int CAPS[] = {0, 30, 60, 90, 120, 144, 240};
    int step = form_stepper(form, box, "Frame cap", *cap ? path_of("%d", *cap).text : "Display");
    int index = 0;
    while (index + 1 < COUNT_OF(CAPS) && CAPS[index] < *cap) {
        index++;
    }
    *cap = step ? CAPS[(index + step + COUNT_OF(CAPS)) % COUNT_OF(CAPS)] : *cap;
    return step;
}

// The second column is under the first, which ends at `foot`, if there is no room beside it.
static Box column_start(Box space, int column, float foot) {
    float width = (space.width - 20) / 2;
    return space_is_narrow(space) ? (Box){space.x, column ? foot : space.y, space.width}
                                  : (Box){space.x + (float)column * (width + 20), space.y, width};
}

static Box draw_heading(Canvas *canvas, Box row, const char *heading) {
    canvas_text(canvas, v2(row.x + 2, row.y + 10), (TextStyle){15, GOLD, .bold = true}, "%s",
                heading);
    return (Box){row.x, row.y + 30, row.width, 42};
}

static void run_settings(Menu *menu) {
    static const char *const QUALITIES[] = {"Automatic", "Low", "Medium", "High", NULL};
    Preferences *own = &menu->context->preferences;
    Form *form = &menu->form;
    Box space = menu_wide_panel(menu);
    Box row = draw_heading(form->canvas, column_start(space, 0, 0), "Playing");
    bool changed =
        form_toggle(form, next_row(&row), "Steady camera, four-way steering", &own->steady_camera);
    if (form_toggle(form, next_row(&row), "Reduced motion", &own->reduced_motion)) {
        // A turning camera is the largest motion of all.
        own->steady_camera |= own->reduced_motion;
        changed = true;
    }
    changed |= choose_percent(form, next_row(&row), "Sound volume", &own->volume, 0, 100);
    changed |= choose_percent(form, next_row(&row), "Magnification", &own->magnification, 0, 100);
    changed |=
        choose_percent(form, next_row(&row), "Camera distance", &own->camera_distance, 70, 150);
    changed |= form_toggle(form, next_row(&row), "Record my games", &own->record_games);
    if (form_button(form, next_row(&row), "Keys…")) {
        menu_open(menu, &KEYS_PAGE);
    }
    row = draw_heading(form->canvas, column_start(space, 1, row.y + 10), "Picture");
    if (form_choice(form, next_row(&row), "Picture quality", &own->quality, QUALITIES)) {
        menu->context->options.quality = QUALITY_OF_SETTINGS;
        changed = true;
    }
    changed |= form_toggle(form, next_row(&row), "Full screen (F11)", &own->fullscreen);
    changed |= form_toggle(form, next_row(&row), "Wait for the display (vsync)", &own->vsync);
    changed |= choose_frame_cap(form, next_row(&row), &own->frame_cap);
    if (choose_percent(form, next_row(&row), "Interface size", &own->interface_scale, 70, 200)) {
        changed = form->seeks_focus = true;
    }
    menu_back_button(menu);
    if (changed) {
        context_commit_preferences(menu->context);
    }
}

typedef struct {
    // The key that is being chosen, as an index over all of the bindings plus one. Else 0.
    int rebinding;
} KeysPage;

// Esc, a click or a button leaves the key as it was, and Delete clears it.
static void take_new_key(Menu *menu, KeysPage *page) {
    Form *form = &menu->form;
    SDL_Scancode key = form->event.type == SDL_KEYDOWN && !form->event.key.repeat
                           ? form->event.key.keysym.scancode
                           : SDL_SCANCODE_UNKNOWN;
    div_t place = div(page->rebinding - 1, KEYS_PER_ACTION);
    Bindings *bindings = &menu->context->preferences.bindings;
    if (key == SDL_SCANCODE_DELETE) {
        bindings->keys[place.quot][place.rem] = SDL_SCANCODE_UNKNOWN;
    } else if (key != SDL_SCANCODE_ESCAPE && key != SDL_SCANCODE_F11 &&
               SDL_GetScancodeName(key)[0]) {
        bindings_set(bindings, (Action)place.quot, place.rem, key);
    }
    if (key != SDL_SCANCODE_UNKNOWN ||
        (form->press != PRESS_NONE && form->event.type != SDL_KEYDOWN)) {
        page->rebinding = 0;
        context_commit_preferences(menu->context);
    }
    form->press = PRESS_NONE;
    form->pointer_moved = false;
}

static void run_keys(Menu *menu) {
    enum { ROWS = 8 };
    KeysPage *page = menu_state(menu);
    Form *form = &menu->form;
    Bindings *bindings = &menu->context->preferences.bindings;
    Box space = menu_wide_panel(menu);
    if (page->rebinding) {
        take_new_key(menu, page);
    }
    for (int action = 0; action < ACTION_COUNT; action++) {
        div_t place = div(action, ROWS);
        Box row = column_start(space, place.quot, space.y + 50 * ROWS);
        row.y += 50 * (float)place.rem;
        row.height = 40;
        canvas_text(form->canvas, v2(row.x + 2, row.y + 12), (TextStyle){15, INK}, "%s",
                    ACTIONS[action].title);
        canvas_text(form->canvas, v2(row.x + 2, row.y + 31),
                    (TextStyle){11, faded(FAINT_INK, 0.7f)}, "%s%s",
                    ACTIONS[action].button >= 0 ? "Gamepad: " : "", ACTIONS[action].button_label);
        for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
            int number = action * KEYS_PER_ACTION + slot + 1;
            Box box = {row.x + row.width - 206 + 106 * (float)slot, row.y, 100, row.height};
            if (form_button(form, box,
                            page->rebinding == number
                                ? "Press…"
                                : key_label(bindings->keys[action][slot]).text)) {
                page->rebinding = number;
            }
        }
    }
    menu_foot_note(menu, 2, GOLD,
                   page->rebinding ? "Press the new key. Delete clears it, and Esc keeps it." : "");
    menu_back_button(menu);
    if (menu_foot_button(menu, 1, "Defaults")) {
        *bindings = bindings_default();
        context_commit_preferences(menu->context);
    }
}

const Page SETTINGS_PAGE = {"Settings", run_settings};
const Page KEYS_PAGE = {"Keys", run_keys, sizeof(KeysPage)};
