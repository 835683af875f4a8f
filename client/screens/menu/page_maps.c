// The player's own maps.
#include "menu/pages.h"

static void run_maps(Menu *menu) {
    Form *form = &menu->form;
    Box *space = menu_card(menu, MIDDLE_CARD, FITTED_CARD);
    if (form_main_button(form, form_main_row(form, space), "New map")) {
        menu_edit_map(menu, &(MapToEdit){0});
    }
    menu_back_button(menu);
}

const Page MAPS_PAGE = {.title = "Your maps", .run = run_maps};
