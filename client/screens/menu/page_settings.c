// The settings, and the keys and buttons for each action. Each change acts and is saved at once.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/translate.h"

static bool choose_percent(Form *form, Box box, const char *label, int *value, int low, int high) {
    int step = form_stepper(form, box, label, text_of("%d%%", *value).text);
    *value = clamp_int(*value + 10 * step, low, high);
    return step;
}

static void choose_frame_cap(Form *form, Box box, int *cap) {
    static const int CAPS[] = {0, 30, 60, 90, 120, 144, 240};
    int step = form_stepper(form, box, _("Frame cap"),
                            // Translators: The frame rate is that of the monitor.
                            *cap ? text_of("%d", *cap).text : C_("frame cap", "Display"));
    int index = 0;
    while (index + 1 < COUNT_OF(CAPS) && CAPS[index] < *cap) {
        index++;
    }
    if (step) {
        *cap = CAPS[(index + step + COUNT_OF(CAPS)) % COUNT_OF(CAPS)];
    }
}

// Each language is shown by its own name, so that it can be found from any other.
static void choose_language(Context *context, Form *form, Box box) {
    const Language *chosen = context->options.language;
    if (!chosen) {
        chosen = language_find(context->preferences.language);
    }
    int place = chosen ? (int)(chosen - LANGUAGES) : LANGUAGE_COUNT;
    int step = form_stepper(form, box, _("Language"), chosen ? chosen->name : _("As the system"));
    if (step) {
        place = (place + step + LANGUAGE_COUNT + 1) % (LANGUAGE_COUNT + 1);
        SDL_strlcpy(context->preferences.language,
                    place < LANGUAGE_COUNT ? LANGUAGES[place].code : "", LANGUAGE_CODE_CAPACITY);
        context->options.language = NULL;
    }
}

static void run_playing_settings(Menu *menu, Box *space) {
    Preferences *own = &menu->context->preferences;
    Form *form = &menu->form;
    choose_language(menu->context, form, form_row(form, space));
    cut_heading(form->canvas, space, C_("settings", "Playing"));
    form_toggle(form, form_row(form, space), _("Steady camera, four-way steering"),
                &own->steady_camera);
    // A turning camera is the largest motion of all.
    if (form_toggle(form, form_row(form, space), _("Reduced motion"), &own->reduced_motion) &&
        own->reduced_motion) {
        own->steady_camera = true;
    }
    choose_percent(form, form_row(form, space), _("Magnification"), &own->magnification, 0, 100);
    choose_percent(form, form_row(form, space), _("Camera distance"), &own->camera_distance, 70,
                   150);
    form_toggle(form, form_row(form, space), _("Record my games"), &own->record_games);
    form_toggle(form, form_row(form, space), _("Steer with the mouse"), &own->mouse_steers);
    page_button(menu, form_row(form, space), (PageLink){_("Keys and buttons…"), &KEYS_PAGE});
    cut_top(space, GAP, 0);
}

static void run_picture_settings(Menu *menu, Box *space) {
    const char *const qualities[] = {C_("quality", "Automatic"), C_("quality", "Low"),
                                     C_("quality", "Medium"), C_("quality", "High"), NULL};
    Preferences *own = &menu->context->preferences;
    Form *form = &menu->form;
    cut_heading(form->canvas, space, C_("settings", "Picture"));
    if (form_choice(form, form_row(form, space), _("Picture quality"), &own->quality, qualities)) {
        menu->context->options.quality = QUALITY_OF_SETTINGS;
    }
    if (!IN_BROWSER || shell_allows_fullscreen()) {
        form_toggle(form, form_row(form, space), _("Full screen (F11)"), &own->fullscreen);
    }
    if (!IN_BROWSER) {
        form_toggle(form, form_row(form, space), _("Wait for the display (vsync)"), &own->vsync);
    }
    choose_frame_cap(form, form_row(form, space), &own->frame_cap);
    choose_percent(form, form_row(form, space), _("Interface size"), &own->interface_scale, 70,
                   200);
    cut_top(space, GAP, 0);
}

static void run_sound_settings(Menu *menu, Box *space) {
    Preferences *own = &menu->context->preferences;
    Form *form = &menu->form;
    cut_heading(form->canvas, space, C_("settings", "Sound"));
    choose_percent(form, form_row(form, space), _("Sound volume"), &own->volume, 0, 100);
    choose_percent(form, form_row(form, space), _("Music volume"), &own->music_volume, 0, 100);
}

static void run_settings(Menu *menu) {
    int depth = menu->depth;
    Columns columns = columns_begin(menu_card(menu, WIDE_CARD - 60, FITTED_CARD), 2, 330, WIDE_GAP);
    run_playing_settings(menu, column_at(&columns, 0));
    run_picture_settings(menu, column_at(&columns, 1));
    run_sound_settings(menu, column_at(&columns, 1));
    columns_end(&columns);
    // Each widget so far changes a setting, except the one that opens another page.
    if (menu->form.was_used && menu->depth == depth) {
        context_commit_preferences(menu->context);
    }
    menu_back_button(menu);
}

const Page SETTINGS_PAGE = {.title = N_("Settings"), .run = run_settings};

// The last place is the button's.
enum { PLACES = KEYS_PER_ACTION + 1, ROWS = (ACTION_COUNT + 1) / 2 };

typedef struct {
    // The place that is being chosen, as an index over those of all actions, plus one. Else 0.
    int rebinding;
    // Each action's title is above its buttons.
    bool has_two_rows;
} KeysPage;

static KeyLabel label_of_place(const Bindings *bindings, int action, int place) {
    return place < KEYS_PER_ACTION ? key_label(bindings->keys[action][place])
                                   : button_label(bindings->buttons[action]);
}

// An action that had the new key or button has been given the one that it replaced.
static void tell_of_swap(Toast *toast, const Bindings *before, const Bindings *after, int changed) {
    for (int action = 0; action < ACTION_COUNT; action++) {
        for (int place = 0; place < PLACES && action != changed; place++) {
            KeyLabel had = label_of_place(before, action, place);
            KeyLabel has = label_of_place(after, action, place);
            if (strcmp(had.text, has.text) == 0) {
                continue;
            }
            bool has_none =
                place < KEYS_PER_ACTION ? !after->keys[action][place] : after->buttons[action] < 0;
            if (has_none) {
                // Translators: These are a key and an action.
                toast_show(toast, _("%s was in use, and has been taken from “%s”."), had.text,
                           translated(ACTIONS[action].title));
            } else {
                // Translators: These are a key, an action and another key.
                toast_show(toast, _("%s was in use, so “%s” is now on %s."), had.text,
                           translated(ACTIONS[action].title), has.text);
            }
        }
    }
}

// Delete clears it. Esc, Start or a click leaves it as it was.
static void take_new_binding(Menu *menu, KeysPage *page) {
    Form *form = &menu->form;
    const SDL_Event *event = &form->event;
    SDL_Scancode key = event->type == SDL_KEYDOWN && !event->key.repeat ? event->key.keysym.scancode
                                                                        : SDL_SCANCODE_UNKNOWN;
    bool is_button = event->type == SDL_CONTROLLERBUTTONDOWN;
    div_t place = div(page->rebinding - 1, PLACES);
    Bindings *bindings = &menu->context->preferences.bindings;
    Bindings before = *bindings;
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
        tell_of_swap(&menu->context->toast, &before, bindings, place.quot);
        context_commit_preferences(menu->context);
    }
    form->press = PRESS_NONE;
    form->pointer_moved = false;
}

static const float SHARE_OF_PLACES = 0.68f;

// Returns whether any title or key is too long to go beside the others in a row of this width.
static bool needs_two_rows(Menu *menu, float width) {
    const Bindings *bindings = &menu->context->preferences.bindings;
    for (int action = 0; action < ACTION_COUNT; action++) {
        Canvas *canvas = menu->form.canvas;
        const char *title = translated(ACTIONS[action].title);
        float room = (1 - SHARE_OF_PLACES) * width - GAP;
        if (canvas_least_width(canvas, plain_text(), title) > room ||
            canvas_label_height(canvas, room, plain_text(), title) > form_row_height(&menu->form)) {
            return true;
        }
        for (int place = 0; place < PLACES; place++) {
            KeyLabel label = label_of_place(bindings, action, place);
            if (form_least_button_width(&menu->form, label.text) >
                (SHARE_OF_PLACES * width + GAP) / PLACES - GAP) {
                return true;
            }
        }
    }
    return false;
}

// Cuts the part for the buttons off a row, which keeps the rest for the action's title.
static Box cut_places(const KeysPage *page, Box *row) {
    return cut_right(row, (page->has_two_rows ? 1 : SHARE_OF_PLACES) * row->width, GAP);
}

static void draw_place_names(Canvas *canvas, const KeysPage *page, Box *space) {
    Box row = cut_top(space, line_height(small_text()), GAP);
    Box places = cut_places(page, &row);
    for (int place = 0; place < PLACES; place++) {
        canvas_label(canvas, cut_column(&places, PLACES - place, GAP), centred(small_text()),
                     place < KEYS_PER_ACTION ? C_("of a keyboard", "Key") : _("Gamepad"));
    }
}

static void run_action(Menu *menu, KeysPage *page, Box *space, int action) {
    const Bindings *bindings = &menu->context->preferences.bindings;
    Canvas *canvas = menu->form.canvas;
    const char *title = translated(ACTIONS[action].title);
    if (page->has_two_rows) {
        canvas_wrapped(canvas, space, plain_text(), 0.5f * GAP, title);
    }
    Box row = form_row(&menu->form, space);
    Box places = cut_places(page, &row);
    canvas_label(canvas, row, plain_text(), "%s", title);
    if (page->rebinding && (page->rebinding - 1) / PLACES == action) {
        cut_paragraph(canvas, space, in_colour(small_text(), INK),
                      _("Press the new one. Delete clears it, and Esc or Start keeps it."));
    }
    for (int place = 0; place < PLACES; place++) {
        int number = action * PLACES + place + 1;
        KeyLabel label = label_of_place(bindings, action, place);
        Box box = cut_column(&places, PLACES - place, GAP);
        if (form_button(&menu->form, box,
                        // Translators: This asks for a key or a button. Be brief.
                        page->rebinding == number ? _("Press…") : label.text)) {
            page->rebinding = number;
        }
        canvas_tell(canvas, box, title);
    }
}

static void run_keys(Menu *menu) {
    KeysPage *page = menu_state(menu);
    Box *space = menu_card(menu, WIDE_CARD + 60, FITTED_CARD);
    if (page->rebinding) {
        take_new_binding(menu, page);
    }
    Columns columns = columns_begin(space, 2, 380, WIDE_GAP + GAP);
    page->has_two_rows = needs_two_rows(menu, column_at(&columns, 0)->width);
    for (int i = 0; i < columns.count; i++) {
        draw_place_names(menu->form.canvas, page, column_at(&columns, i));
    }
    for (int action = 0; action < ACTION_COUNT; action++) {
        run_action(menu, page, column_at(&columns, action / ROWS), action);
    }
    columns_end(&columns);
    menu_back_button(menu);
    if (menu_header_button(menu, _("Defaults"))) {
        menu->context->preferences.bindings = bindings_default();
        context_commit_preferences(menu->context);
    }
}

const Page KEYS_PAGE = {

    // Translators: These are the keys of a keyboard.
    .title = N_("Keys"),
    .run = run_keys,
    .state_size = sizeof(KeysPage)};
