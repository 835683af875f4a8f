// What to give a friend so that they can join.
#include "menu/lobby_parts.h"

#include "net/server_link.h"
#include "ui/qr_code.h"

static const float QR_SIZE = 168;

static void show_with_copy(Menu *menu, Box *row, const char *heading, const char *text) {
    Canvas *canvas = menu->form.canvas;
    canvas_text(canvas, v2(row->x + 2, row->y + 8), (TextStyle){13, FAINT_INK}, "%s", heading);
    canvas_text(canvas, v2(row->x + 2, row->y + 37),
                (TextStyle){strlen(text) > 15 ? 13 : 20, INK, .bold = strlen(text) <= 15,
                            .most_width = row->width - 80},
                "%s", strstr(text, "://") ? strstr(text, "://") + 3 : text);
    if (form_button(&menu->form, (Box){row->x + row->width - 76, row->y + 20, 76, 34}, "Copy")) {
        menu->context->toast = (Toast){0};
        error_format(&menu->context->toast.message,
                     shell_copy(text) ? "Copied %s" : "Could not copy %s", text);
    }
    row->y += 66;
}

// `address` is HOST or HOST:PORT, or a link. The result is empty if the server has no page.
static Path link_to(const Session *session, const char *address) {
    const Room *room = session->room;
    const char *code = session_arena_code(session);
    ServerLink link;
    if (!server_link_parse(room && room->page_url[0] ? room->page_url : address, DEFAULT_PORT,
                           &link, &(Error){0}) ||
        (!link.is_url && !(room && room->page_port))) {
        return (Path){0};
    }
    if (!link.is_url) {
        link.port = room->page_port;
        link.is_secure = room->page_is_secure;
    }
    return path_of("%s#%s", server_link_url(&link, "http").text, code[0] ? code : "play");
}

static void run_router(Menu *menu, Box *row) {
    const Session *session = menu->play->connection->session;
    Context *context = menu->context;
    PortForward *forward = &context->port_forward;
    bool wanted = forward->state == PORT_ASKING || forward->state == PORT_OPEN;
    if (form_toggle(&menu->form, next_row(row), "Open to the internet", &wanted)) {
        forward->has_page = session->room && session->room->page_port;
        (wanted ? port_forward_open : port_forward_close)(forward);
    }
    Path note =
        path_of(forward->state == PORT_ASKING
                    ? "Asking your router…"
                    : "This asks your router to let friends in from elsewhere, until you leave.");
    if (forward->state == PORT_OPEN) {
        row->y += 6;
        Path link = link_to(session, forward->answer.text);
        show_with_copy(menu, row, "For friends elsewhere",
                       link.text[0] ? link.text : forward->answer.text);
        return;
    }
    if (forward->state == PORT_REFUSED) {
        note = path_of("%s In its settings, forward %s port %d to %s.", forward->answer.text,
                       forward->has_page ? "UDP and TCP" : "UDP", DEFAULT_PORT,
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
    bool is_local = play_request_is_local(&connection->request);
    const char *address = is_local ? own : connection->request.server.text;
    Path link = link_to(connection->session, address);
    if (link.text[0]) {
        show_with_copy(menu, &row,
                       is_local ? "Link for friends on your network" : "Link for friends",
                       link.text);
        qr_code_draw(menu->form.canvas, v2(row.x + 2, row.y - 4), QR_SIZE, link.text);
        row.y += QR_SIZE + 8;
    } else {
        show_with_copy(menu, &row, is_local ? "Address for friends on your network" : "Server",
                       address[0] ? address : "No network");
    }
    if (code[0]) {
        show_with_copy(menu, &row, "Code for friends", code);
    }
    if (!IN_BROWSER && is_local) {
        run_router(menu, &row);
    }
}

static void run_invite(Menu *menu) {
    invite_run(menu, menu_side_panel(menu, 560));
    menu_back_button(menu);
}

const Page INVITE_PAGE = {"Invite friends", run_invite};
