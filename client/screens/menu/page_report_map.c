// Reporting the map that a room's host has sent.
#include "menu/pages.h"
#include "system/translate.h"

typedef struct {
    char reason[161];
} ReportMapPage;

static void run_report_map(Menu *menu) {
    ReportMapPage *page = menu_state(menu);
    Session *session = menu->play->connection->session;
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    cut_paragraph(form->canvas, space, plain_text(),
                  text_of(_("The server's operator will see the map's name, author and hint, and "
                            "that %s sent it."),
                          session->room->host_map.sender)
                      .text);
    text_field(menu, form_row(form, space),
               (TextField){.label = _("Why"),
                           .example = _("what is wrong with it"),
                           .text = page->reason,
                           .capacity = sizeof page->reason});
    if (form_main_button(form, form_main_row(form, space), _("Send the report"))) {
        Command command = {.kind = COMMAND_REPORT_MAP};
        text_copy_printable(command.text, sizeof command.text, page->reason);
        session_command(session, &command);
        menu->command = MENU_RESUME;
    }
    menu_back_button(menu);
    if (!room_allows(session->room, COMMAND_REPORT_MAP)) {
        menu->command = MENU_BACK;
    }
}

const Page REPORT_MAP_PAGE = {
    .title = N_("Report the map"), .run = run_report_map, .state_size = sizeof(ReportMapPage)};

bool can_report_map(const Session *session) {
    return room_allows(session->room, COMMAND_REPORT_MAP) &&
           session->room->host_map.speaker != session->room->own.speaker;
}
