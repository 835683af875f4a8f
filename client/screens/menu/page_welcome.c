// After the first game: a name, a colour and a speed, and on to an ordinary match.
#include "menu/pages.h"

static void open_welcome(Menu *menu) {
    memcpy(menu_state(menu), menu->context->preferences.name, NAME_CAPACITY);
    context_note_has_played(menu->context);
}

static void run_welcome(Menu *menu) {
    Box space = menu_side_panel(menu, 366);
    Box row = {space.x, space.y, space.width, 40};
    bool entered = name_field(menu, next_row(&row), menu_state(menu));
    // Room to say what is wrong with the name.
    row.y += 16;
    colour_choice(menu, next_row(&row));
    if (speed_choice(menu, next_row(&row))) {
        context_commit_preferences(menu->context);
    }
    row.height = 54;
    if (form_button(&menu->form, row, "Play a real match")) {
        play_usual_game(menu);
    }
    if (menu_foot_button(menu, 0, "Main menu")) {
        menu->command = MENU_LEAVE_GAME;
    }
    menu->form.focus += entered;
}

const Page WELCOME_PAGE = {"Your snake", run_welcome, NAME_CAPACITY, open_welcome};
