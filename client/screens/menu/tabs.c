#include "menu/tabs.h"

bool tabs_run(Form *form, Box row, int *chosen, const char *const *titles) {
    int before = *chosen;
    int count = 0;
    while (titles[count]) {
        count++;
    }
    for (int tab = 0; tab < count; tab++) {
        Box box = cut_column(&row, count - tab, GAP);
        if (form_tile(form, box, titles[tab])) {
            *chosen = tab;
        }
        form_note_option(form, tab == *chosen);
        TextStyle style = centred(in_colour(plain_text(), FAINT_INK));
        if (tab == *chosen) {
            canvas_edged_box(form->canvas, box, CORNER_RADIUS, faded(ACCENT, 0.12f), 2, ACCENT);
            style = in_bold(in_colour(style, INK));
        }
        canvas_label(form->canvas, box, style, "%s", titles[tab]);
    }
    return *chosen != before;
}
