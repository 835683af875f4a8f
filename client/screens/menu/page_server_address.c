// Playing online from a page that came from no game server. A browser cannot search for servers, so
// it has only the address that the player types, and those that they have used.
#include "menu/pages.h"

#include "menu/typed_invitation.h"
#include "net/server_link.h"
#include "system/translate.h"

// An address with no scheme is taken for that of a secure page, unless it has a port.
static ServerText as_link(const ServerText *typed) {
    ServerText link = {0};
    const char *text = typed->text;
    bool has_port = text[strcspn(text, ":/#")] == ':';
    SDL_strlcpy(link.text,
                strstr(text, "://") ? ""
                : has_port          ? "ws://"
                                    : "wss://",
                sizeof link.text);
    SDL_strlcat(link.text, text, sizeof link.text);
    return link;
}

static void open_server(Menu *menu, const ServerText *server, const TypedInvitation *invitation) {
    PlayRequest request = {.server = *server};
    memcpy(request.hello.code, invitation->code, CODE_CAPACITY);
    if (!invitation->code[0] && !strchr(server->text, '#')) {
        menu_open_with(menu, &SERVER_PAGE, &request, sizeof request);
        return;
    }
    // A code that stayed in the field would be tried on every server that is chosen later.
    menu->context->typed_server.text[0] = '\0';
    menu_play(menu, &request);
}

static void join_typed(Menu *menu, const TypedInvitation *invitation) {
    Context *context = menu->context;
    ServerText server = as_link(&invitation->server);
    if (map_link_is_in(context->typed_server.text)) {
        play_pasted_link(menu, &context->typed_server);
    } else if (invitation->code[0]) {
        toast_show(&context->toast, "%s",
                   context->preferences.recent[0].text[0]
                       ? _("That is a room's code. Now choose its server from the list.")
                       : _("That is a room's code, which does not say where the server is. "
                           "Ask your friend for the link."));
    } else if (server_link_parse(server.text, 0, &(ServerLink){0}, &(Error){0})) {
        open_server(menu, &server, invitation);
    } else {
        toast_show(&context->toast, "%s",
                   _("Type a server's wss:// address, or paste a friend's link."));
    }
}

static void run_address(Menu *menu) {
    Context *context = menu->context;
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    cut_paragraph(form->canvas, space, plain_text(),
                  _("Type a server's wss:// address, or paste a friend's link."));
    bool is_entered = text_field(menu, form_row(form, space),
                                 (TextField){.label = _("Address"),
                                             .example = "wss://…",
                                             .text = context->typed_server.text,
                                             .capacity = sizeof(PastedText)});
    TypedInvitation invitation = typed_invitation_read(context->typed_server.text);
    bool joins = form_main_button(form, form_main_row(form, space), _("Join")) || is_entered;
    const ServerText *recent = context->preferences.recent;
    const ServerText *chosen = NULL;
    if (recent[0].text[0]) {
        cut_heading(form->canvas, space, _("Servers that you have used"));
    }
    for (int i = 0; i < SERVERS_KEPT && recent[i].text[0]; i++) {
        Box box = form_row(form, space);
        if (form_tile(form, box, recent[i].text)) {
            chosen = &recent[i];
        }
        canvas_label(form->canvas, tile_inside(box), plain_text(), "%s", recent[i].text);
    }
    menu_back_button(menu);
    if (joins) {
        join_typed(menu, &invitation);
    } else if (chosen) {
        open_server(menu, chosen, &invitation);
    }
}

const Page SERVER_ADDRESS_PAGE = {.title = N_("Play online"), .run = run_address};
