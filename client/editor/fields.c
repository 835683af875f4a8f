#include "editor/fields.h"

#include "base/numbers.h"
#include "menu/pages.h"
#include "ui/pieces.h"

bool number_row(Menu *menu, Box *space, NumberRange range, TypedNumber *typed, int *value) {
    Form *form = &menu->form;
    int before = *value;
    if (typed->value_plus_one != before + 1) {
        snprintf(typed->text, sizeof typed->text, "%d", before);
    }
    Box row = form_row(form, space);
    Box more = cut_right(&row, row.height, GAP);
    Box less = cut_right(&row, row.height, GAP);
    Text example = text_of(_("%d to %d"), range.least, range.most);
    int place = form->count;
    text_field(menu, row, (TextField){range.label, example.text, typed->text, sizeof typed->text});
    text_to_int(typed->text, range.least, range.most, value);
    int step = form_button(form, less, "−") ? -range.step : 0;
    if (form_button(form, more, "+")) {
        step = range.step;
    }
    if (step) {
        *value = clamp_int(*value + step, range.least, range.most);
    }
    // What is half typed, or out of range, gives way to the real value when the focus leaves.
    if (form->focus != place) {
        snprintf(typed->text, sizeof typed->text, "%d", *value);
    }
    typed->value_plus_one = *value + 1;
    return *value != before;
}

bool surface_row(Form *form, Box *space, Topology *topology) {
    static const char *const NAMES[TOPOLOGY_COUNT] = {
        NC_("editor button", "Plane"), NC_("editor button", "Sphere"),
        NC_("editor button", "Torus"), NC_("editor button", "Klein bottle"),
        NC_("editor button", "Projective")};
    bool pressed = false;
    TextStyle style = {.size = 12, .align = ALIGN_CENTRE};
    float width = space->width / TOPOLOGY_COUNT - GAP / 2.0f;
    float words_height = 0;
    for (int i = 0; i < TOPOLOGY_COUNT; i++) {
        width = fmaxf(width, canvas_least_width(form->canvas, style, translated(NAMES[i])) + 3);
    }
    for (int i = 0; i < TOPOLOGY_COUNT; i++) {
        words_height = fmaxf(words_height, canvas_label_height(form->canvas, width - 2, style,
                                                               translated(NAMES[i])));
    }
    Grid grid = grid_of(space, width, 41 + words_height, GAP / 2.0f);
    for (int i = 0; i < TOPOLOGY_COUNT; i++) {
        Box box = cut_cell(&grid);
        if (form_tile(form, box, translated(NAMES[i]))) {
            *topology = (Topology)i;
            pressed = true;
        }
        bool is_chosen = (int)*topology == i;
        form_note_option(form, is_chosen);
        if (is_chosen) {
            canvas_box(form->canvas, box, CORNER_RADIUS, INK);
        }
        vec4s paper = v4(glms_vec3(PANEL), 1);
        style.colour = is_chosen ? paper : INK;
        box = box_inset(box, 1, 3);
        canvas_label(form->canvas, cut_bottom(&box, words_height, 0), style, "%s",
                     translated(NAMES[i]));
        canvas_disc(form->canvas, box_middle(box), 16, paper);
        piece_draw_surface(form->canvas, box_middle(box), 36, (Topology)i);
    }
    cut_top(space, GAP / 2.0f, 0);
    return pressed;
}

void set_trimmed(char *out, size_t capacity, const char *typed) {
    typed += strspn(typed, " ");
    size_t size = strlen(typed);
    while (size > 0 && typed[size - 1] == ' ') {
        size--;
    }
    snprintf(out, capacity, "%.*s", (int)size, typed);
}

void commit_page(Menu *menu) {
    Editor *editor = editor_in(menu);
    int group = menu->depth * MOST_WIDGETS + menu->form.focus + 1;
    if (document_commit_in_group(&editor->document, group)) {
        editor_note_change(editor);
    }
}
