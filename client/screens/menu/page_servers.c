// Finding a server.
#include "menu/page_server.h"

#include "base/alloc.h"
#include "base/numbers.h"

enum { LISTINGS_PER_PAGE = 7 };

typedef struct {
    ServerBrowser browser;
    int list_page;
} ServersPage;

static void refresh(ServerBrowser *browser, const Context *context) {
    server_browser_refresh(browser, &context->preferences, context->options.lan_port);
}

static void open_servers(Menu *menu) {
    refresh(&((ServersPage *)menu_state(menu))->browser, menu->context);
}

static bool update_servers(void *state, Nanos now) {
    (void)now;
    return server_browser_update(&((ServersPage *)state)->browser);
}

static void close_servers(void *state) {
    server_browser_free(&((ServersPage *)state)->browser);
}

static bool draw_listing(Menu *menu, Box box, const Listing *listing) {
    Canvas *canvas = &menu->context->canvas;
    const ServerStatus *status = &listing->found.status;
    bool focused = false;
    bool chosen = form_tile(&menu->form, box, &focused);
    float y = box.y + box.height / 2;
    float right = box.x + box.width - 14;
    float name_width = fminf(box.width - 380, 330);
    canvas_text(canvas, v2(box.x + 14, y - 8),
                (TextStyle){15, INK, .bold = true, .most_width = name_width}, "%s",
                listing->answered ? status->name : listing->server.text);
    canvas_text(canvas, v2(box.x + 14, y + 11),
                (TextStyle){11, FAINT_INK, .most_width = name_width}, "%s · %s%s", listing->origin,
                listing->server.text, status->needs_password ? " · password" : "");
    if (!listing->answered || status->oldest_version > PROTOCOL_NEWEST_VERSION) {
        canvas_text(canvas, v2(right, y), (TextStyle){14, FAINT_INK, ALIGN_RIGHT},
                    listing->answered ? "Needs a newer game"
                                      : (listing->query ? "Asking…" : "No answer"));
        return chosen;
    }
    canvas_text(canvas, v2(right - 344, y), (TextStyle){14, INK, .most_width = 120}, "%s",
                status->map);
    canvas_text(canvas, v2(right - 80, y), (TextStyle){14, INK, ALIGN_RIGHT}, "%d of %d players",
                status->players, status->max_players);
    canvas_text(canvas, v2(right, y), (TextStyle){14, INK, ALIGN_RIGHT}, "%d ms",
                (int)(listing->found.round_trip / MILLISECOND));
    return chosen;
}

static void run_servers(Menu *menu) {
    ServersPage *page = menu_state(menu);
    ServerBrowser *browser = &page->browser;
    char *address = menu->context->typed_server.text;
    Box space = menu_wide_panel(menu);
    ServerText chosen = {0};
    int missing_modes = 0;
    bool typed = text_field(
        menu, (Box){space.x, space.y, space.width - 126, 40},
        (TextField){"Address", "HOST, HOST:PORT, or paste a link", address, SERVER_TEXT_CAPACITY});
    if (form_button(&menu->form, (Box){space.x + space.width - 120, space.y, 120, 40}, "Join") ||
        typed) {
        sscanf(address, "%261s", chosen.text);
    }
    int first = page->list_page * LISTINGS_PER_PAGE;
    Box row = {space.x, space.y + 54, space.width, 45};
    for (int i = first; i < min_int(browser->count, first + LISTINGS_PER_PAGE); i++) {
        const Listing *listing = &browser->listings[i];
        if (draw_listing(menu, next_row(&row), listing)) {
            chosen = listing->server;
            missing_modes = listing->answered ? ~listing->found.status.modes : 0;
        }
    }
    if (browser->count == 0 && !browser->search) {
        canvas_prose(&menu->context->canvas,
                     v2(space.x + space.width / 2, space.y + 0.45f * space.height),
                     (TextStyle){16, FAINT_INK, ALIGN_CENTRE, .most_width = 560},
                     "No server on your network answered. Type a friend's address above, or choose "
                     "Host a game on the title.");
    }
    menu_pager(menu, &page->list_page, browser->count, LISTINGS_PER_PAGE);
    menu_foot_note(menu, 2, FAINT_INK, browser->search ? "Searching the local network…" : "");
    menu_back_button(menu);
    if (menu_foot_button(menu, 1, "Refresh")) {
        refresh(browser, menu->context);
    }
    // An invitation says where to go.
    if (strchr(chosen.text, '#')) {
        menu_play(menu, &(PlayRequest){chosen});
    } else if (chosen.text[0]) {
        menu_open_with(menu, &SERVER_PAGE, &(ChosenServer){{chosen}, browser, missing_modes},
                       sizeof(ChosenServer));
    }
}

const Page SERVERS_PAGE = {"Play online", run_servers,    sizeof(ServersPage),
                           open_servers,  update_servers, close_servers};
