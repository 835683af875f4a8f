// What to give a friend so that they can join.
#include "menu/lobby_parts.h"

static void show_with_copy(Menu *menu, Box *row, const char *heading, const char *text) {
    Canvas *canvas = menu->form.canvas;
    canvas_text(canvas, v2(row->x + 2, row->y + 8), (TextStyle){13, FAINT_INK}, "%s", heading);
    canvas_text(
        canvas, v2(row->x + 2, row->y + 37),
        (TextStyle){strlen(text) > 15 ? 15 : 20, INK, .bold = true, .most_width = row->width - 84},
        "%s", text);
    if (form_button(&menu->form, (Box){row->x + row->width - 76, row->y + 20, 76, 34}, "Copy")) {
        menu->context->toast = (Toast){0};
        error_format(&menu->context->toast.message,
                     SDL_SetClipboardText(text) == 0 ? "Copied %s" : "Could not copy %s", text);
    }
    row->y += 66;
}

static void run_router(Menu *menu, Box *row) {
    Context *context = menu->context;
    PortForward *forward = &context->port_forward;
    bool wanted = forward->state == PORT_ASKING || forward->state == PORT_OPEN;
    if (form_toggle(&menu->form, next_row(row), "Open to the internet", &wanted)) {
        (wanted ? port_forward_open : port_forward_close)(forward);
    }
    Path note =
        path_of(forward->state == PORT_ASKING
                    ? "Asking your router…"
                    : "This asks your router to let friends in from elsewhere, until you leave.");
    if (forward->state == PORT_OPEN) {
        row->y += 6;
        show_with_copy(menu, row, "Address for friends elsewhere", forward->answer.text);
        return;
    }
    if (forward->state == PORT_REFUSED) {
        note = path_of("%s In its settings, forward UDP port %d to %s.", forward->answer.text,
                       DEFAULT_PORT,
                       context->own_address.text[0] ? context->own_address.text : "this computer");
    }
    row->y += 10 + canvas_prose(menu->form.canvas, v2(row->x + 2, row->y + 10),
                                (TextStyle){13, forward->state == PORT_REFUSED ? ALARM : FAINT_INK,
                                            .most_width = row->width},
                                note.text);
}

void invite_run(Menu *menu, Box column) {
    const Connection *connection = menu->play->connection;
    const char *code = session_arena_code(connection->session);
    const char *own = menu->context->own_address.text;
    Box row = {column.x, column.y, column.width, 36};
    if (play_request_is_local(&connection->request)) {
        show_with_copy(menu, &row, "Address for friends on your network",
                       own[0] ? own : "No network");
    } else {
        show_with_copy(menu, &row, "Server", connection->request.server.text);
    }
    if (code[0]) {
        show_with_copy(menu, &row, "Code for friends", code);
    }
    if (play_request_is_local(&connection->request)) {
        run_router(menu, &row);
    }
}

static void run_invite(Menu *menu) {
    invite_run(menu, menu_side_panel(menu, 460));
    menu_back_button(menu);
}

const Page INVITE_PAGE = {"Invite friends", run_invite};
