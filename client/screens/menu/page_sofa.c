// Choosing who plays on this screen. Every game that starts from here is split between them.
#include "menu/pages.h"

#include "ui/portrait.h"

static void open_sofa(Menu *menu) {
    Sofa *sofa = *(Sofa **)menu_state(menu) = &menu->context->sofa;
    sofa->in_use = true;
}

static void close_sofa(void *state) {
    (*(Sofa **)state)->in_use = false;
}

static void draw_place(Canvas *canvas, Box box, const Sofa *sofa, int player) {
    float middle = box.x + box.width / 2;
    bool taken = player < sofa->count;
    canvas_box(canvas, box, 12, faded(INK, taken ? 0.14f : 0.05f));
    canvas_text(canvas, v2(middle, box.y + 22), (TextStyle){15, FAINT_INK, ALIGN_CENTRE},
                "Player %d", player + 1);
    portrait_draw(canvas, (Box){middle - 56, box.y + 42, 112, 32},
                  taken ? INK : faded(FAINT_INK, 0.2f), player);
    canvas_text(
        canvas, v2(middle, box.y + 100),
        (TextStyle){taken ? 20 : 14, taken ? INK : FAINT_INK, ALIGN_CENTRE, taken, box.width - 8},
        "%s", taken ? device_label(sofa->devices[player]).text : "Press to join");
}

static void run_sofa(Menu *menu) {
    Context *context = menu->context;
    Sofa *sofa = &context->sofa;
    Form *form = &menu->form;
    if (sofa_take_press(sofa, &context->controls, &form->event)) {
        context_trace(context, "sofa", device_label(sofa->devices[sofa->count - 1]).text);
        form_take(form, form->press);
    }
    Box space = menu_wide_panel(menu);
    float pitch = (space.width + 8) / MOST_SOFA_PLAYERS;
    for (int player = 0; player < MOST_SOFA_PLAYERS; player++) {
        draw_place(form->canvas, (Box){space.x + pitch * (float)player, space.y, pitch - 8, 126},
                   sofa, player);
    }
    Box row = {space.x, space.y + 150, space.width, 48};
    row.y += 8 + canvas_prose(
                     form->canvas, v2(row.x, row.y), (TextStyle){15, INK, .most_width = row.width},
                     path_of("Each player presses one of their keys: %s, %s, %s, the keypad, or "
                             "any button of a gamepad.",
                             device_label(0).text, device_label(1).text, device_label(2).text)
                         .text);
    if (form_button(form, next_row(&row), "Play here")) {
        host_game(menu, false);
    }
    row.height = 40;
    if (form_button(form, next_row(&row), "Play here, and let friends join")) {
        host_game(menu, true);
    }
    online_button(menu, next_row(&row), "Play online together");
    menu_back_button(menu);
    if (menu_foot_button(menu, 1, "Clear")) {
        sofa->count = 0;
    }
}

const Page SOFA_PAGE = {"Split screen", run_sofa, sizeof(Sofa *), open_sofa, .close = close_sofa};
