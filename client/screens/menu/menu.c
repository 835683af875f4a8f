#include "menu/menu.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "play/split_screen.h"

static const float FOOT_HEIGHT = 38;

static const Page *top_page(const Menu *menu) {
    return menu->stack[menu->depth - 1].page;
}

void *menu_state(const Menu *menu) {
    return menu->stack[menu->depth - 1].state;
}

static void note_page(Menu *menu, int focus) {
    menu->form.focus = focus;
    menu->form.was_used = menu->form.seeks_focus = true;
    menu->form.scroll = 0;
    context_trace(menu->context, "page", menu->depth > 0 ? top_page(menu)->title : "none");
}

void menu_resume(Menu *menu) {
    note_page(menu, menu->form.focus);
    if (top_page(menu)->open) {
        top_page(menu)->open(menu);
    }
}

void menu_open_with(Menu *menu, const Page *page, const void *start, size_t size) {
    if (menu->depth > 0) {
        menu->stack[menu->depth - 1].focus = menu->form.focus;
    }
    menu->stack[menu->depth++] =
        (OpenPage){.page = page, .state = alloc_zeroed(page->state_size, 1)};
    if (start) {
        memcpy(menu_state(menu), start, size);
    }
    menu->form.focus = 0;
    menu_resume(menu);
}

void menu_open(Menu *menu, const Page *page) {
    menu_open_with(menu, page, NULL, 0);
}

static void close_top_page(Menu *menu) {
    if (top_page(menu)->close) {
        top_page(menu)->close(menu_state(menu));
    }
    free(menu_state(menu));
    menu->depth--;
}

void menu_close_all(Menu *menu) {
    while (menu->depth > 0) {
        close_top_page(menu);
    }
}

bool menu_update(Menu *menu, Nanos now) {
    bool busy = menu->form.event_count > 0;
    for (const OpenPage *opened = menu->stack; opened < menu->stack + menu->depth; opened++) {
        if (opened->page->update && opened->page->update(opened->state, now)) {
            busy = true;
        }
    }
    return busy;
}

MenuCommand menu_run(Menu *menu) {
    Form *form = &menu->form;
    int focus = form->focus;
    menu->command = MENU_STAY;
    form_begin(form);
    top_page(menu)->run(menu);
    bool back = menu->command == MENU_BACK || form_take(form, PRESS_BACK);
    // There is nothing to go back to from the title.
    if (back && (menu->depth > 1 || menu->screen)) {
        close_top_page(menu);
        note_page(menu, menu->depth > 0 ? menu->stack[menu->depth - 1].focus : 0);
    }
    if (menu->command == MENU_RESUME) {
        menu_close_all(menu);
        note_page(menu, 0);
    }
    form_end(form);
    if (form->press == PRESS_NEXT) {
        context_trace(menu->context, "focus", form_focused_label(form));
    }
    if (form->was_used || form->focus != focus) {
        audio_output_play(&menu->context->audio,
                          (Cue){.sound = SOUND_CLICK, .loudness = form->was_used ? 1 : 0.5f});
    }
    return menu->command;
}

void menu_show_screen(Menu *menu, Screen *screen) {
    menu->command = MENU_SHOW_SCREEN;
    menu->new_screen = screen;
    menu->form.was_used = true;
}

void menu_play(Menu *menu, const PlayRequest *request) {
    menu_show_screen(menu, split_screen_create(menu->context, request));
}

// Returns the heights of the space over the body, and under the foot.
static vec2s margins(const Menu *menu) {
    return canvas_is_small(&menu->context->canvas) ? v2(52, 10) : v2(68, 20);
}

static float title_middle(const Menu *menu) {
    return menu->panel.y + margins(menu).x / 2 + 2;
}

static Box draw_panel(Menu *menu, float x, float width, float height) {
    Canvas *canvas = &menu->context->canvas;
    height = fminf(height, canvas->height - 12);
    Box panel = menu->panel = (Box){x, (canvas->height - height) / 2, width, height};
    canvas_box(canvas, panel, 18, faded(PANEL, 1.36f));
    canvas_text(canvas, v2(panel.x + 24, title_middle(menu)),
                (TextStyle){.size = 26, .colour = INK, .bold = true}, "%s", top_page(menu)->title);
    vec2s margin = margins(menu);
    return form_begin_body(&menu->form, (Box){x + 22, panel.y + margin.x, width - 44,
                                              height - margin.x - margin.y - FOOT_HEIGHT - 8});
}

static Box centred_panel(Menu *menu, float width, float height) {
    const Canvas *canvas = &menu->context->canvas;
    width = fminf(canvas->width - 20, width);
    return draw_panel(menu, (canvas->width - width) / 2, width, height);
}

Box menu_wide_panel(Menu *menu) {
    return centred_panel(menu, 880, 548);
}

Box menu_large_panel(Menu *menu, float width) {
    return centred_panel(menu, width, 610);
}

Box menu_column(const Menu *menu, Box space, int column) {
    float width = (space.width - 20) / 2;
    if (space_is_narrow(space)) {
        return (Box){space.x, column ? menu->form.canvas->lowest + 14 : space.y, space.width};
    }
    return (Box){space.x + (float)column * (width + 20), space.y, width, space.height};
}

Box menu_side_panel(Menu *menu, float height) {
    return draw_panel(menu, fmaxf(0.08f * (menu->context->canvas.width - 700), 10), 400, height);
}

static float foot_pitch(const Menu *menu) {
    return fminf(128, (menu->panel.width - 36) / 3);
}

Box menu_foot(Menu *menu, int place) {
    form_end_body(&menu->form);
    Box panel = menu->panel;
    float taken = foot_pitch(menu) * (float)place;
    return (Box){panel.x + 22 + taken, panel.y + panel.height - margins(menu).y - FOOT_HEIGHT,
                 panel.width - 44 - taken, FOOT_HEIGHT};
}

bool menu_foot_button(Menu *menu, int place, const char *label) {
    Box box = menu_foot(menu, place);
    box.width = foot_pitch(menu) - 8;
    return form_button(&menu->form, box, label);
}

void menu_foot_note(Menu *menu, int place, vec4s colour, const char *text) {
    Box box = menu_foot(menu, place);
    TextStyle style = {.size = 13, .colour = colour, .most_width = box.width - 12};
    Paragraph note = canvas_wrap(menu->form.canvas, style, text);
    note.count = min_int(note.count, 2);
    canvas_paragraph(menu->form.canvas, v2(box.x + 12, box.y + 28 - 9 * (float)note.count), style,
                     18, &note);
}

void menu_title_note(Menu *menu, vec4s colour, const char *text) {
    form_end_body(&menu->form);
    canvas_text(menu->form.canvas,
                v2(menu->panel.x + menu->panel.width - 22, title_middle(menu) + 2),
                (TextStyle){.size = 14, .colour = colour, .align = ALIGN_RIGHT, .most_width = 230},
                "%s", text);
}

void menu_back_button(Menu *menu) {
    if (menu_foot_button(menu, 0, "Back")) {
        menu->command = MENU_BACK;
    }
}

void menu_pager(Menu *menu, int *list_page, int items, int per_page) {
    form_end_body(&menu->form);
    int pages = max_int((items + per_page - 1) / per_page, 1);
    Box box = {menu->panel.x + menu->panel.width - 172, title_middle(menu) - 18, 150, 34};
    int step = 0;
    if (pages > 1) {
        step = form_stepper(&menu->form, box, "", text_of("%d of %d", *list_page + 1, pages).text);
    }
    *list_page = (*list_page + step + pages) % pages;
}
