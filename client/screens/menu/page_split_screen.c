// Choosing who plays on this screen. Every game that starts from here is split between them.
#include "menu/pages.h"

#include "ui/portrait.h"

static void open_split_screen(Menu *menu) {
    LocalPlayers **players = menu_state(menu);
    *players = &menu->context->local_players;
    (*players)->in_use = true;
}

static void close_split_screen(void *state) {
    (*(LocalPlayers **)state)->in_use = false;
}

static void draw_place(Canvas *canvas, Box box, const LocalPlayers *players, int player) {
    float middle = box.x + box.width / 2;
    bool taken = player < players->count;
    canvas_box(canvas, box, 12, faded(INK, taken ? 0.14f : 0.05f));
    canvas_text(canvas, v2(middle, box.y + 22),
                (TextStyle){.size = 15, .colour = FAINT_INK, .align = ALIGN_CENTRE}, "Player %d",
                player + 1);
    portrait_draw(canvas, (Box){middle - 56, box.y + 42, 112, 32},
                  taken ? INK : faded(FAINT_INK, 0.2f), player);
    canvas_text(canvas, v2(middle, box.y + 100),
                (TextStyle){.size = taken ? 20 : 14,
                            .colour = taken ? INK : FAINT_INK,
                            .align = ALIGN_CENTRE,
                            .bold = taken,
                            .most_width = box.width - 8},
                "%s", taken ? device_label(players->devices[player]).text : "Press to join");
}

static void run_split_screen(Menu *menu) {
    Context *context = menu->context;
    LocalPlayers *players = &context->local_players;
    Form *form = &menu->form;
    if (local_players_take_press(players, &context->controls, &form->event)) {
        context_trace(context, "player", device_label(players->devices[players->count - 1]).text);
        form_take(form, form->press);
    }
    Box space = menu_wide_panel(menu);
    float pitch = (space.width + 8) / MOST_LOCAL_PLAYERS;
    for (int player = 0; player < MOST_LOCAL_PLAYERS; player++) {
        draw_place(form->canvas, (Box){space.x + pitch * (float)player, space.y, pitch - 8, 126},
                   players, player);
    }
    Box row = {space.x, space.y + 150, space.width, 48};
    row.y += 8 + canvas_prose(
                     form->canvas, v2(row.x, row.y),
                     (TextStyle){.size = 15, .colour = INK, .most_width = row.width},
                     text_of("Each player presses one of their keys: %s, %s, %s, the keypad, or "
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
        players->count = 0;
    }
}

const Page SPLIT_SCREEN_PAGE = {.title = "Split screen",
                                .run = run_split_screen,
                                .state_size = sizeof(LocalPlayers *),
                                .open = open_split_screen,
                                .close = close_split_screen};
