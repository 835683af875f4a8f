// The settings, and the keys and buttons for each action. Each change acts and is saved at once.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"

static bool choose_percent(Form *form, Box box, const char *label, int *value, int low, int high) {
    int step = form_stepper(form, box, label, text_of("%d%%", *value).text);
    *value = clamp_int(*value + 10 * step, low, high);
    return step;
}

static void choose_frame_cap(Form *form, Box box, int *cap) {
    static const int CAPS[] = {0, 30, 60, 90, 120, 144, 240};
    int step = form_stepper(form, box, "Frame cap", *cap ? text_of("%d", *cap).text : "Display");
    int index = 0;
    while (index + 1 < COUNT_OF(CAPS) && CAPS[index] < *cap) {
        index++;
    }
    if (step) {
        *cap = CAPS[(index + step + COUNT_OF(CAPS)) % COUNT_OF(CAPS)];
    }
}

static Box draw_heading(Canvas *canvas, Box row, const char *heading) {
    canvas_text(canvas, v2(row.x + 2, row.y + 10),
                (TextStyle){.size = 15, .colour = GOLD, .bold = true}, "%s", heading);
    return (Box){row.x, row.y + 30, row.width, 42};
}

static void run_playing_settings(Menu *menu, Box column) {
    Preferences *own = &menu->context->preferences;
    Form *form = &menu->form;
    Box row = draw_heading(form->canvas, column, "Playing");
    form_toggle(form, next_row(&row), "Steady camera, four-way steering", &own->steady_camera);
    // A turning camera is the largest motion of all.
    if (form_toggle(form, next_row(&row), "Reduced motion", &own->reduced_motion) &&
        own->reduced_motion) {
        own->steady_camera = true;
    }
    choose_percent(form, next_row(&row), "Sound volume", &own->volume, 0, 100);
    choose_percent(form, next_row(&row), "Music volume", &own->music_volume, 0, 100);
    choose_percent(form, next_row(&row), "Magnification", &own->magnification, 0, 100);
    choose_percent(form, next_row(&row), "Camera distance", &own->camera_distance, 70, 150);
    form_toggle(form, next_row(&row), "Record my games", &own->record_games);
    form_toggle(form, next_row(&row), "Steer with the mouse", &own->mouse_steers);
    page_button(menu, next_row(&row), (PageLink){"Keys and buttons…", &KEYS_PAGE});
}

static void run_picture_settings(Menu *menu, Box column) {
    static const char *const QUALITIES[] = {"Automatic", "Low", "Medium", "High", NULL};
    Preferences *own = &menu->context->preferences;
    Form *form = &menu->form;
    Box row = draw_heading(form->canvas, column, "Picture");
    if (form_choice(form, next_row(&row), "Picture quality", &own->quality, QUALITIES)) {
        menu->context->options.quality = QUALITY_OF_SETTINGS;
    }
    form_toggle(form, next_row(&row), "Full screen (F11)", &own->fullscreen);
    if (!IN_BROWSER) {
        form_toggle(form, next_row(&row), "Wait for the display (vsync)", &own->vsync);
    }
    choose_frame_cap(form, next_row(&row), &own->frame_cap);
    if (choose_percent(form, next_row(&row), "Interface size", &own->interface_scale, 70, 200)) {
        form->seeks_focus = true;
    }
}

static void run_settings(Menu *menu) {
    int depth = menu->depth;
    Box space = menu_wide_panel(menu);
    run_playing_settings(menu, menu_column(menu, space, 0));
    run_picture_settings(menu, menu_column(menu, space, 1));
    // Each widget so far changes a setting, except the one that opens another page.
    if (menu->form.was_used && menu->depth == depth) {
        context_commit_preferences(menu->context);
    }
    menu_back_button(menu);
}

const Page SETTINGS_PAGE = {.title = "Settings", .run = run_settings};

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

// The buttons leave room for the action's title.
static float place_pitch(Box row) {
    return fminf(96, (row.width - 130) / PLACES);
}

static void run_action(Menu *menu, KeysPage *page, Box row, int action) {
    const Bindings *bindings = &menu->context->preferences.bindings;
    const char *title = ACTIONS[action].title;
    float pitch = place_pitch(row);
    float left = row.x + row.width + 6 - PLACES * pitch;
    TextStyle style = {.size = 15, .colour = INK};
    canvas_text(menu->form.canvas, v2(row.x + 2, row.y + row.height / 2),
                canvas_shrink(menu->form.canvas, style, title, left - row.x - 6), "%s", title);
    for (int place = 0; place < PLACES; place++) {
        int number = action * PLACES + place + 1;
        KeyLabel label = place < KEYS_PER_ACTION ? key_label(bindings->keys[action][place])
                                                 : button_label(bindings->buttons[action]);
        if (form_button(&menu->form,
                        (Box){left + pitch * (float)place, row.y, pitch - 6, row.height},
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
            TextStyle heading = {.size = 12, .colour = FAINT_INK, .align = ALIGN_CENTRE};
            float right = row.x + row.width + 3;
            canvas_text(menu->form.canvas, v2(right - 2 * place_pitch(row), row.y + 8), heading,
                        "Keys");
            canvas_text(menu->form.canvas, v2(right - place_pitch(row) / 2, row.y + 8), heading,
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

const Page KEYS_PAGE = {.title = "Keys", .run = run_keys, .state_size = sizeof(KeysPage)};
