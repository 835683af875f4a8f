#include "menu/menu.h"

#include "base/alloc.h"
#include "base/numbers.h"

static const float FOOT_HEIGHT = 38;

static const Page *top_page(const Menu *menu) {
    return menu->stack[menu->depth - 1].page;
}

void *menu_state(const Menu *menu) {
    return menu->stack[menu->depth - 1].state;
}

static void note_page(Menu *menu, int focus) {
    menu->form.focus = focus;
    menu->form.was_used = true;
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
    menu->stack[menu->depth++] = (OpenPage){page, alloc_zeroed(page->state_size, 1)};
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
        busy |= opened->page->update && opened->page->update(opened->state, now);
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
    form_end(form);
    if (form->was_used || form->focus != focus) {
        audio_output_play(&menu->context->audio, (Cue){SOUND_CLICK, form->was_used ? 1 : 0.5f});
    }
    return menu->command;
}

void menu_show_screen(Menu *menu, Screen *screen) {
    menu->command = MENU_SHOW_SCREEN;
    menu->new_screen = screen;
    menu->form.was_used = true;
}

void menu_play(Menu *menu, const PlayRequest *request) {
    menu_show_screen(menu, &play_screen_create(menu->context, request)->screen);
}

static Box draw_panel(Menu *menu, Box panel) {
    Canvas *canvas = &menu->context->canvas;
    canvas_box(canvas, panel, 18, faded(PANEL, 1.36f));
    canvas_text(canvas, v2(panel.x + 24, panel.y + 36), (TextStyle){26, INK, .bold = true}, "%s",
                top_page(menu)->title);
    return (Box){panel.x + 22, panel.y + 68, panel.width - 44, panel.height - 88 - FOOT_HEIGHT};
}

Box menu_wide_panel(Menu *menu) {
    const Canvas *canvas = &menu->context->canvas;
    Box panel = {.width = fminf(canvas->width - 20, 880), .height = CANVAS_LEAST_HEIGHT - 12};
    return draw_panel(menu, (Box){(canvas->width - panel.width) / 2,
                                  (canvas->height - panel.height) / 2, panel.width, panel.height});
}

Box menu_side_panel(Menu *menu, float height) {
    const Canvas *canvas = &menu->context->canvas;
    return draw_panel(menu, (Box){fmaxf(0.08f * (canvas->width - 700), 10),
                                  (canvas->height - height) / 2, 400, height});
}

bool menu_foot_button(Menu *menu, Box space, int place, const char *label) {
    return form_button(
        &menu->form, (Box){space.x + 128 * (float)place, space.y + space.height, 120, FOOT_HEIGHT},
        label);
}

void menu_back_button(Menu *menu, Box space) {
    if (menu_foot_button(menu, space, 0, "Back")) {
        menu->command = MENU_BACK;
    }
}

int menu_pager(Menu *menu, Box space, int *list_page, int items, int per_page) {
    int pages = max_int((items + per_page - 1) / per_page, 1);
    int step = 0;
    if (pages > 1) {
        step = form_stepper(&menu->form, (Box){space.x + space.width - 150, space.y - 50, 150, 34},
                            "", path_of("%d of %d", *list_page + 1, pages).text);
    }
    *list_page = (*list_page + step + pages) % pages;
    return *list_page * per_page;
}
