#include "menu/menu.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "play/play_status.h"
#include "play/split_screen.h"
#include "system/translate.h"

static const Page *top_page(const Menu *menu) {
    return menu->stack[menu->depth - 1].page;
}

void *menu_state(const Menu *menu) {
    return menu->stack[menu->depth - 1].state;
}

static void note_page(Menu *menu, int focus) {
    menu->form.focus = focus;
    menu->form.was_used = menu->form.seeks_focus = true;
    menu->is_new_page = true;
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

void menu_handle_event(Menu *menu, const SDL_Event *event) {
    const Page *page = top_page(menu);
    if (!page->take_event || !page->take_event(menu, event)) {
        form_queue(&menu->form, event, window_size(&menu->context->window));
    }
}

const OpenPage *menu_page_behind(const Menu *menu) {
    for (const OpenPage *opened = menu->stack; opened < menu->stack + menu->depth; opened++) {
        if (opened->page->draw_behind) {
            return opened;
        }
    }
    return NULL;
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

static void run_page(Menu *menu) {
    const Page *page = top_page(menu);
    menu->is_typing_name = false;
    form_begin(&menu->form);
    page->run(menu);
    form_end_body(&menu->form);
    Canvas *canvas = menu->form.canvas;
    const char *title = translated(page->title);
    bool is_crowded = 0.85f * canvas_text_width(canvas, title_text(), title) > menu->header.width;
    canvas_label(canvas, menu->header, is_crowded ? in_bold(plain_text()) : title_text(), "%s",
                 title);
}

// A card takes its height from the last picture, so a new page or a new size is laid out once
// unseen.
static void measure_page(Menu *menu) {
    Canvas *canvas = menu->form.canvas;
    vec2s size = v2(canvas->width, canvas->height);
    if (menu->is_new_page) {
        menu->form.scroll = 0;
    } else if (glms_vec2_eqv(size, menu->measured_for)) {
        return;
    }
    // What had to scroll away for a keyboard comes back when that goes.
    if (size.y > menu->measured_for.y) {
        menu->form.scroll = 0;
    }
    menu->is_new_page = false;
    menu->measured_for = size;
    // A keyboard that has come up must not hide the field.
    menu->form.seeks_focus = true;
    // The widgets that were last drawn may be another page's.
    menu->form.count = menu->form.body_count = 0;
    canvas->is_measuring = true;
    run_page(menu);
    canvas->is_measuring = false;
}

MenuCommand menu_run(Menu *menu) {
    Form *form = &menu->form;
    int focus = form->focus;
    menu->command = MENU_STAY;
    measure_page(menu);
    if (menu->command == MENU_STAY) {
        run_page(menu);
    }
    bool back = menu->command == MENU_BACK || form_take(form, PRESS_BACK);
    // There is nothing to go back to from the title.
    if (back && (menu->depth > 1 || menu->screen)) {
        close_top_page(menu);
        note_page(menu, menu->depth > 0 ? menu->stack[menu->depth - 1].focus : 0);
        if (menu->depth > 0 && top_page(menu)->reopens) {
            top_page(menu)->open(menu);
        }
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

void menu_edit_map(Menu *menu, const MapToEdit *map) {
    menu->command = MENU_EDIT_MAP;
    menu->map_to_edit = *map;
    menu->form.was_used = true;
}

// A card keeps to the left, or to the bottom of an upright screen, and leaves the rest to the
// world.
static Box place_card(const Canvas *canvas, float width, float height) {
    float margin = canvas_is_small(canvas) ? GAP : WIDE_GAP;
    Box room = box_inset((Box){0, 0, canvas->width, canvas->height}, margin, margin);
    if (canvas->height > canvas->width) {
        return cut_bottom(&room, height, 0);
    }
    cut_left(&room, fminf(0.04f * canvas->width, (room.width - width) / 2), 0);
    return box_centred(cut_left(&room, width, 0), width, height);
}

// Returns no caption unless the game under the menu has lost its connection.
static Caption connection_caption(const Menu *menu) {
    return menu->play ? play_status_reconnecting_caption(menu->play, clock_now()) : (Caption){0};
}

static Box *draw_card(Menu *menu, float width, float least_height, float header_height) {
    Form *form = &menu->form;
    float across = canvas_is_small(form->canvas) ? 16 : 28;
    float down = canvas_is_small(form->canvas) ? 12 : 24;
    float gap = header_height > 0 ? 0.5f * down + 4 : 0;
    Caption news = connection_caption(menu);
    float inner_width = place_card(form->canvas, width, 0).width - 2 * across;
    float news_height = news.kind ? caption_size(form->canvas, &news, inner_width).y + gap : 0;
    float height = 2 * down + header_height + gap + news_height + form->content_height;
    Box card = place_card(form->canvas, width, fmaxf(height, least_height));
    canvas_card(form->canvas, card);
    Box inside = box_inset(card, across, down);
    menu->header = cut_top(&inside, header_height, gap);
    // Above a keyboard there may be no room for both the news and a row, and the row comes first.
    if (news.kind && inside.height - news_height >= form_row_height(form)) {
        caption_draw(form->canvas, cut_top(&inside, news_height - gap, gap), &news);
    }
    return form_begin_body(form, inside);
}

Box *menu_card(Menu *menu, float width, float least_height) {
    const Canvas *canvas = menu->form.canvas;
    // Upright, a card grows upwards, and would move from under a finger when its list arrives.
    if (least_height >= LIST_CARD && canvas->height > canvas->width) {
        least_height = canvas->height;
    }
    return draw_card(menu, width, least_height, form_row_height(&menu->form));
}

Box *menu_untitled_card(Menu *menu, float width) {
    return draw_card(menu, width, FITTED_CARD, 0);
}

void menu_back_button(Menu *menu) {
    form_end_body(&menu->form);
    Box box = cut_left(&menu->header, menu->header.height, 1.5f * GAP);
    if (form_tile(&menu->form, box, C_("to the page before", "Back"))) {
        menu->command = MENU_BACK;
    }
    vec2s tip = sub2(box_middle(box), v2(7, 0));
    canvas_arrow(menu->form.canvas, tip, v2(-1, 0), 8, INK);
    canvas_line(menu->form.canvas, tip, add2(tip, v2(14, 0)), 2.5f, INK);
}

bool menu_header_button(Menu *menu, const char *label) {
    form_end_body(&menu->form);
    Box box = cut_right(&menu->header, form_button_width(&menu->form, label), GAP);
    return form_button(&menu->form, box, label);
}

void menu_header_note(Menu *menu, vec4s colour, const char *text) {
    form_end_body(&menu->form);
    cut_right_label(menu->form.canvas, &menu->header, in_colour(small_text(), colour), text);
}

void menu_pager(Menu *menu, int *list_page, int items, int per_page) {
    Form *form = &menu->form;
    form_end_body(form);
    int pages = max_int((items + per_page - 1) / per_page, 1);
    int step = 0;
    if (pages > 1) {
        Text place = text_of(C_("pages", "%d of %d"), *list_page + 1, pages);
        step = form_stepper(form, cut_right(&menu->header, 116, GAP), "", place.text);
    }
    *list_page = (*list_page + step + pages) % pages;
    if (step) {
        form->scroll = 0;
    }
}

void menu_empty_note(Menu *menu, Box *space, vec4s colour, const char *text) {
    if (text[0]) {
        cut_top(space, 2 * WIDE_GAP, 0);
        canvas_wrapped(menu->form.canvas, space, centred(in_colour(plain_text(), colour)),
                       3 * WIDE_GAP, text);
    }
}
