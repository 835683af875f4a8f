// Settings. Each change acts and is saved at once.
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
    Box row = draw_heading(form->canvas, menu_column(menu, space, 0), "Playing");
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
    changed |= form_toggle(form, next_row(&row), "Steer with the mouse", &own->mouse_steers);
    page_button(menu, next_row(&row), (PageLink){"Keys and buttons…", &KEYS_PAGE});
    row = draw_heading(form->canvas, menu_column(menu, space, 1), "Picture");
    if (form_choice(form, next_row(&row), "Picture quality", &own->quality, QUALITIES)) {
        menu->context->options.quality = QUALITY_OF_SETTINGS;
        changed = true;
    }
    changed |= form_toggle(form, next_row(&row), "Full screen (F11)", &own->fullscreen);
    changed |= !IN_BROWSER &&
               form_toggle(form, next_row(&row), "Wait for the display (vsync)", &own->vsync);
    changed |= choose_frame_cap(form, next_row(&row), &own->frame_cap);
    if (choose_percent(form, next_row(&row), "Interface size", &own->interface_scale, 70, 200)) {
        changed = form->seeks_focus = true;
    }
    menu_back_button(menu);
    if (changed) {
        context_commit_preferences(menu->context);
    }
}

const Page SETTINGS_PAGE = {"Settings", run_settings};
