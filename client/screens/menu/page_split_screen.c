// Choosing who plays on this screen. Every game that starts from here is split between them.
#include "menu/pages.h"

#include "system/translate.h"
#include "ui/portrait.h"

static void open_split_screen(Menu *menu) {
    LocalPlayers **players = menu_state(menu);
    *players = &menu->context->local_players;
    (*players)->in_use = true;
}

static void close_split_screen(void *state) {
    (*(LocalPlayers **)state)->in_use = false;
}

enum { PLACE_HEIGHT = 108 };

static void draw_place(Canvas *canvas, Box box, const LocalPlayers *players, int player) {
    bool taken = player < players->count;
    canvas_edged_box(canvas, box, CORNER_RADIUS, faded(WELL, taken ? 1 : 0), 0.5f, CREASE);
    Box inside = box_inset(box, GAP, GAP);
    canvas_label(canvas, cut_top(&inside, line_height(small_text()), 0), centred(small_text()),
                 _("Player %d"), player + 1);
    canvas_label(canvas, cut_bottom(&inside, line_height(plain_text()), 0),
                 centred(taken ? in_bold(plain_text()) : small_text()), "%s",
                 taken ? device_label(players->devices[player]).text : _("Press to join"));
    portrait_draw(canvas, box_centred(inside, 105, 30),
                  taken ? colour_for_screen(snake_colour(player), 1) : faded(CREASE, 0.4f), player);
}

static void run_split_screen(Menu *menu) {
    Context *context = menu->context;
    LocalPlayers *players = &context->local_players;
    Form *form = &menu->form;
    if (local_players_take_press(players, &context->controls, &form->event)) {
        context_trace(context, "player", device_label(players->devices[players->count - 1]).text);
        form_take(form, form->press);
    }
    Box *space = menu_card(menu, MIDDLE_CARD, FITTED_CARD);
    Grid grid = {.space = space,
                 .columns = space->width < 500 ? MOST_LOCAL_PLAYERS / 2 : MOST_LOCAL_PLAYERS,
                 .height = PLACE_HEIGHT,
                 .gap = GAP};
    for (int player = 0; player < MOST_LOCAL_PLAYERS; player++) {
        draw_place(form->canvas, cut_cell(&grid), players, player);
    }
    canvas_wrapped(form->canvas, space, plain_text(), WIDE_GAP,
                   // Translators: Each %s is a set of keys, such as W A S D.
                   text_of(_("Each player presses one of their keys: %s, %s, %s, the keypad, or "
                             "any button of a gamepad."),
                           device_label(0).text, device_label(1).text, device_label(2).text)
                       .text);
    if (form_main_button(form, form_main_row(form, space), _("Play here"))) {
        host_game(menu, false);
    }
    if (!shell_is_static_page() &&
        form_button(form, form_row(form, space), _("Play here, and let friends join"))) {
        host_game(menu, true);
    }
    online_button(menu, form_row(form, space), _("Play online together"));
    menu_back_button(menu);
    if (menu_header_button(menu, C_("verb", "Clear"))) {
        players->count = 0;
    }
}

const Page SPLIT_SCREEN_PAGE = {.title = N_("Split screen"),
                                .run = run_split_screen,
                                .state_size = sizeof(LocalPlayers *),
                                .open = open_split_screen,
                                .close = close_split_screen};
