// What to give a friend so that they can join.
#include "menu/pages.h"

#include "connection/page_address.h"
#include "menu/qr_code.h"
#include "system/translate.h"

static bool is_shared(const char *text) {
    return IN_BROWSER && shell_can_share() && strstr(text, "://");
}

// A link goes to the system's sheet for sharing if there is one, and the rest to the clipboard.
static void pass_on(Menu *menu, const char *text) {
    if (IN_BROWSER && is_shared(text)) {
        shell_share("", text);
        return;
    }
    bool copied = shell_copy(text);
    toast_show(&menu->context->toast, copied ? _("Copied %s") : _("Could not copy %s"), text);
}

static void show_with_copy(Menu *menu, Box *space, const char *heading, const char *text) {
    Form *form = &menu->form;
    canvas_wrapped(form->canvas, space, small_text(), 0.5f * GAP, heading);
    const char *scheme_end = strstr(text, "://");
    const char *shown = scheme_end ? scheme_end + 3 : text;
    TextStyle style = strlen(shown) <= 15 ? large_text() : plain_text();
    const char *label = is_shared(text) ? _("Share") : C_("verb", "Copy");
    float button_width = form_button_width(form, label);
    float text_height =
        canvas_wrapped_height(form->canvas, space->width - button_width - GAP, style, shown);
    Box row = cut_top(space, fmaxf(form_row_height(form), text_height + 1), GAP);
    Box button =
        box_centred(cut_right(&row, button_width, GAP), button_width, form_row_height(form));
    row = box_centred(row, row.width, text_height + 1);
    canvas_wrapped(form->canvas, &row, style, 0, shown);
    if (form_button(form, button, label)) {
        pass_on(menu, text);
    }
}

// `address` is HOST or HOST:PORT, or a link. The result is empty if the server has no page.
static Text link_to(const Session *session, const char *address) {
    const char *code = session_arena_code(session);
    Text page = page_address_of(session->room, address);
    return page.text[0] ? text_of("%s#%s", page.text, code[0] ? code : "play") : page;
}

static Text refusal_of(const Context *context) {
    const PortForward *forward = &context->port_forward;
    const char *address = context->own_address.text;
    if (!address[0]) {
        return text_of(
            forward->has_page
                // Translators: The first %s is a sentence that says how the router refused.
                ? _("%s In its settings, forward UDP and TCP port %d to this computer.")
                : _("%s In its settings, forward UDP port %d to this computer."),
            forward->answer.text, DEFAULT_PORT);
    }
    // Translators: The first %s says how the router refused. The last is an address.
    return text_of(forward->has_page ? _("%s In its settings, forward UDP and TCP port %d to %s.")
                                     : _("%s In its settings, forward UDP port %d to %s."),
                   forward->answer.text, DEFAULT_PORT, address);
}

static void run_router(Menu *menu, Box *space) {
    const Session *session = menu->play->connection->session;
    Context *context = menu->context;
    PortForward *forward = &context->port_forward;
    bool wanted = forward->state == PORT_ASKING || forward->state == PORT_OPEN;
    if (form_toggle(&menu->form, form_row(&menu->form, space), _("Open to the internet"),
                    &wanted)) {
        forward->has_page = session->room && session->room->page_port;
        if (wanted) {
            port_forward_open(forward);
        } else {
            port_forward_close(forward);
        }
    }
    Text note = text_of(
        forward->state == PORT_ASKING
            ? _("Asking your router…")
            : _("This asks your router to let friends in from elsewhere, until you leave."));
    if (forward->state == PORT_OPEN) {
        Text link = link_to(session, forward->answer.text);
        show_with_copy(menu, space, _("For friends elsewhere"),
                       link.text[0] ? link.text : forward->answer.text);
        return;
    }
    if (forward->state == PORT_REFUSED) {
        note = refusal_of(context);
    }
    cut_paragraph(menu->form.canvas, space,
                  in_colour(small_text(), forward->state == PORT_REFUSED ? ALARM : FAINT_INK),
                  note.text);
}

static const char *server_address(const Menu *menu) {
    const PlayRequest *request = &menu->play->connection->request;
    return play_request_is_local(request) ? menu->context->own_address.text : request->server.text;
}

void invite_run_briefly(Menu *menu, Box *space) {
    const Session *session = menu->play->connection->session;
    const char *code = session_arena_code(session);
    if (!code[0]) {
        return;
    }
    Text link = link_to(session, server_address(menu));
    const char *label = is_shared(link.text) ? _("Share the link") : _("Copy the link");
    if (!link.text[0]) {
        link = text_of("%s", code);
        label = _("Copy the code");
    }
    Form *form = &menu->form;
    Box row = form_row(form, space);
    if (form_button(form, cut_right(&row, form_button_width(form, label), GAP), label)) {
        pass_on(menu, link.text);
    }
    // Translators: This is the code that lets friends into a room.
    canvas_label(form->canvas, row, in_bold(plain_text()), _("Code %s"), code);
}

void invite_run(Menu *menu, Box *space) {
    const Connection *connection = menu->play->connection;
    const char *code = session_arena_code(connection->session);
    bool is_local = play_request_is_local(&connection->request);
    const char *address = server_address(menu);
    Text link = link_to(connection->session, address);
    if (code[0]) {
        show_with_copy(menu, space, _("Code for friends"), code);
    }
    if (link.text[0]) {
        show_with_copy(menu, space,
                       is_local ? _("Link for friends on your network") : _("Link for friends"),
                       link.text);
        QrCode picture = qr_code_of(link.text);
        qr_code_draw(menu->form.canvas, space, space->width, &picture);
        qr_code_free(&picture);
    } else {
        show_with_copy(menu, space,
                       is_local ? _("Address for friends on your network") : _("Server"),
                       address[0] ? address : _("No network"));
    }
    if (!IN_BROWSER && is_local) {
        run_router(menu, space);
    }
}

static void run_invite(Menu *menu) {
    invite_run(menu, menu_card(menu, NARROW_CARD, FITTED_CARD));
    menu_back_button(menu);
}

const Page INVITE_PAGE = {.title = N_("Invite friends"), .run = run_invite};
