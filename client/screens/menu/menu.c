#include "menu/menu.h"

#include "base/numbers.h"
#include "menu/pages.h"

#define TOAST_TIME (8 * SECOND)
static const float FOOT_HEIGHT = 38;

static void close_screen(Menu *menu) {
    player_record_free(&menu->player_record);
    if (menu->screen) {
        menu->screen->destroy(menu->screen);
    }
    menu->screen = NULL;
    menu->play = NULL;
}

void menu_free(Menu *menu) {
    close_screen(menu);
    backdrop_free(&menu->backdrop);
    server_browser_free(&menu->browser);
    file_list_free(&menu->files);
    task_release(menu->loading_replay);
}

static const Page *top_page(const Menu *menu) {
    return menu->depth > 0 ? menu->stack[menu->depth - 1].page : NULL;
}

static void note_page(Menu *menu, int focus) {
    menu->form.focus = focus;
    menu->form.was_used = true;
    menu->list_page = 0;
    context_trace(menu->context, "page", menu->depth > 0 ? top_page(menu)->title : "none");
}

static void push_page(Menu *menu, OpenPage opened) {
    menu->stack[menu->depth++] = opened;
    note_page(menu, opened.focus);
    if (opened.page->open) {
        opened.page->open(menu);
    }
}

void menu_open(Menu *menu, const Page *page) {
    if (menu->depth > 0) {
        menu->stack[menu->depth - 1].focus = menu->form.focus;
    }
    push_page(menu, (OpenPage){page});
}

void menu_back(Menu *menu) {
    task_release(menu->loading_replay);
    menu->loading_replay = NULL;
    if (menu->depth > 1 || menu->screen) {
        menu->depth--;
        note_page(menu, menu->depth > 0 ? menu->stack[menu->depth - 1].focus : 0);
    }
}

void menu_show_screen(Menu *menu, Screen *screen) {
    close_screen(menu);
    menu->screen = screen;
    menu->depth = 0;
    menu->form.event_count = 0;
    if (screen) {
        note_page(menu, 0);
    } else {
        menu_open(menu, &TITLE_PAGE);
    }
}

void menu_play(Menu *menu, const PlayRequest *request) {
    // Trying again after a failure keeps the origin of the first try.
    if (!menu->screen && menu->depth > 0) {
        menu->stack[menu->depth - 1].focus = menu->form.focus;
        menu->origin = (Origin){.depth = menu->depth, .request = menu->request};
        memcpy(menu->origin.stack, menu->stack, sizeof menu->stack);
    }
    PlayScreen *play = play_screen_create(menu->context, request);
    menu_show_screen(menu, &play->screen);
    menu->play = play;
}

void menu_cancel_game(Menu *menu) {
    const Origin *origin = &menu->origin;
    if (origin->depth == 0 || !menu->play) {
        menu_show_screen(menu, NULL);
        return;
    }
    close_screen(menu);
    memcpy(menu->stack, origin->stack, sizeof menu->stack);
    menu->depth = origin->depth - 1;
    menu->request = origin->request;
    menu->form.event_count = 0;
    push_page(menu, origin->stack[menu->depth]);
}

static bool stops_when_unfocused(const Menu *menu) {
    return menu->play && menu->screen->started && play_screen_can_pause(menu->play) &&
           !menu->context->options.autopilot &&
           menu->play->connection->session->replica.match.mode != MODE_QUEST;
}

// With no page open.
static bool handle_screen_event(Menu *menu, const SDL_Event *event) {
    Screen *screen = menu->screen;
    bool leaves = event_is_key(event, SDL_SCANCODE_ESCAPE) ||
                  event_is_button(event, SDL_CONTROLLER_BUTTON_START);
    bool unfocused =
        event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    if (screen->handle_event(screen, event, clock_now())) {
        return true;
    }
    if (!screen->started && (leaves || event_is_button(event, SDL_CONTROLLER_BUTTON_B) ||
                             event->type == SDL_MOUSEBUTTONDOWN)) {
        menu_cancel_game(menu);
    } else if (leaves || (unfocused && stops_when_unfocused(menu)) ||
               (menu->play && event->type == SDL_MOUSEBUTTONDOWN &&
                event->button.button == SDL_BUTTON_RIGHT)) {
        menu_open(menu, &PAUSE_PAGE);
    }
    return leaves;
}

bool menu_handle_event(Menu *menu, const SDL_Event *event) {
    if (menu->depth == 0) {
        return handle_screen_event(menu, event);
    }
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(menu->context->window.window, &width, &height);
    form_queue(&menu->form, event, v2((float)width, (float)height));
    return false;
}

void menu_update(Menu *menu, Nanos now) {
    bool browsing = server_browser_update(&menu->browser);
    menu->busy = player_record_update(&menu->player_record, now) || browsing ||
                 menu->loading_replay || menu->form.event_count > 0 || menu->context->toast.text[0];
    if (menu->screen && menu->screen->failure.text[0] &&
        (menu->depth == 0 || menu->stack[0].page != &FAILURE_PAGE)) {
        menu->depth = 0;
        menu_open(menu, &FAILURE_PAGE);
    }
}

static void draw_toast(Menu *menu, Nanos now) {
    Error *toast = &menu->context->toast;
    Canvas *canvas = &menu->context->canvas;
    if (!toast->text[0]) {
        menu->toast_expires = 0;
        return;
    }
    menu->toast_expires = menu->toast_expires ? menu->toast_expires : now + TOAST_TIME;
    TextStyle style = {15, GOLD, ALIGN_CENTRE, .most_width = 700};
    Paragraph text = canvas_wrap(canvas, style, toast->text);
    canvas_box(canvas,
               (Box){(canvas->width - text.width) / 2 - 18, 8, text.width + 36,
                     22 * (float)text.count + 18},
               10, (vec4s){{0.16f, 0.12f, 0.03f, 0.96f}});
    canvas_paragraph(canvas, v2(canvas->width / 2, 28), style, 22, &text);
    if (now > menu->toast_expires) {
        *toast = (Error){0};
    }
}

void menu_draw(Menu *menu, Nanos now) {
    Form *form = &menu->form;
    form->has_text_focus = false;
    if (menu->depth > 0) {
        int focus = form->focus;
        form_begin(form);
        top_page(menu)->run(menu);
        if (form->wanted_text) {
            menu->text = form->wanted_text;
            menu->text_capacity = form->wanted_capacity;
            menu->text_is_secret = form->wanted_is_secret;
            menu_open(menu, &KEYBOARD_PAGE);
        } else if (menu->depth > 0 && form_take(form, PRESS_BACK)) {
            menu_back(menu);
        }
        form_end(form);
        if (form->was_used || form->focus != focus) {
            audio_output_play(&menu->context->audio, (Cue){SOUND_CLICK, form->was_used ? 1 : 0.5f});
        }
    }
    draw_toast(menu, now);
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
        menu_back(menu);
    }
}

int menu_pager(Menu *menu, Box space, int items, int per_page) {
    int pages = max_int((items + per_page - 1) / per_page, 1);
    int step = 0;
    if (pages > 1) {
        step = form_stepper(&menu->form, (Box){space.x + space.width - 150, space.y - 50, 150, 34},
                            "", path_of("%d of %d", menu->list_page + 1, pages).text);
    }
    menu->list_page = (menu->list_page + step + pages) % pages;
    return menu->list_page * per_page;
}
