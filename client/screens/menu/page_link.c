// Opening a link to a map: the field to paste it in, and the page that says why it does not open.
#include "menu/pages.h"

#include "player_data/link_request.h"
#include "system/translate.h"

void play_pasted_link(Menu *menu, PastedText *pasted) {
    PlayRequest request = {0};
    Error error;
    if (link_request_read(pasted->text, &request, &error)) {
        menu_play(menu, &request);
    } else {
        menu_open_with(menu, &BAD_LINK_PAGE, &error, sizeof error);
    }
    // The next link would otherwise be pasted after this one.
    pasted->text[0] = '\0';
}

void link_field(Menu *menu, Box *space, PastedText *pasted) {
    Form *form = &menu->form;
    Box row = form_row(form, space);
    Box button = cut_right(&row, form_button_width(form, C_("verb", "Open")), GAP);
    bool entered = text_field(menu, row,
                              (TextField){.label = _("Paste a link"),
                                          .example = "#map=…",
                                          .text = pasted->text,
                                          .capacity = sizeof pasted->text});
    if (form_button(form, button, C_("verb", "Open")) || entered) {
        play_pasted_link(menu, pasted);
    }
}

static void run_bad_link(Menu *menu) {
    const Error *error = menu_state(menu);
    Form *form = &menu->form;
    // A browser opens this before the title has chosen what is behind it.
    if (menu->backdrop) {
        backdrop_show(menu->backdrop, "shift", true);
    }
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    canvas_wrapped(form->canvas, space, plain_text(), WIDE_GAP, error->text);
    if (form_main_button(form, form_main_row(form, space), C_("verb", "Close"))) {
        menu->command = MENU_BACK;
    }
}

const Page BAD_LINK_PAGE = {
    .title = N_("The link did not open"), .run = run_bad_link, .state_size = sizeof(Error)};
