// Finding a server, and choosing what to do on it.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"

enum { LISTINGS_PER_PAGE = 7 };

static void open_servers(Menu *menu) {
    server_browser_refresh(&menu->browser, &menu->context->preferences,
                           menu->context->options.lan_port);
}

static bool draw_listing(Menu *menu, Box box, const Listing *listing) {
    Canvas *canvas = &menu->context->canvas;
    const ServerStatus *status = &listing->found.status;
    bool focused = false;
    bool chosen = form_tile(&menu->form, box, &focused);
    float y = box.y + box.height / 2;
    float right = box.x + box.width - 14;
    canvas_text(canvas, v2(box.x + 14, y - 8),
                (TextStyle){15, INK, .bold = true, .most_width = 330}, "%s",
                listing->answered ? status->name : listing->server.text);
    canvas_text(canvas, v2(box.x + 14, y + 11), (TextStyle){11, FAINT_INK, .most_width = 330},
                "%s · %s%s", listing->origin, listing->server.text,
                status->needs_password ? " · password" : "");
    if (!listing->answered || status->oldest_version > PROTOCOL_NEWEST_VERSION) {
        canvas_text(canvas, v2(right, y), (TextStyle){14, FAINT_INK, ALIGN_RIGHT},
                    listing->answered ? "Needs a newer game"
                                      : (listing->query ? "Asking…" : "No answer"));
        return chosen;
    }
    canvas_text(canvas, v2(right - 370, y), (TextStyle){14, INK, .most_width = 150}, "%s",
                status->map);
    canvas_text(canvas, v2(right - 80, y), (TextStyle){14, INK, ALIGN_RIGHT}, "%d of %d players",
                status->players, status->max_players);
    canvas_text(canvas, v2(right, y), (TextStyle){14, INK, ALIGN_RIGHT}, "%d ms",
                (int)(listing->found.round_trip / MILLISECOND));
    return chosen;
}

static void run_servers(Menu *menu) {
    const ServerBrowser *browser = &menu->browser;
    Box space = menu_wide_panel(menu);
    ServerText chosen = {0};
    bool typed = form_field(&menu->form, (Box){space.x, space.y, space.width - 126, 40},
                            (TextField){"Address", "type or paste HOST or HOST:PORT",
                                        menu->typed_server.text, SERVER_TEXT_CAPACITY});
    if (form_button(&menu->form, (Box){space.x + space.width - 120, space.y, 120, 40}, "Join") ||
        typed) {
        sscanf(menu->typed_server.text, "%261s", chosen.text);
    }
    int first = menu_pager(menu, space, browser->count, LISTINGS_PER_PAGE);
    Box row = {space.x, space.y + 54, space.width, 45};
    for (int i = first; i < min_int(browser->count, first + LISTINGS_PER_PAGE); i++) {
        chosen = draw_listing(menu, next_row(&row), &browser->listings[i])
                     ? browser->listings[i].server
                     : chosen;
    }
    if (browser->count == 0 && !browser->search) {
        canvas_prose(&menu->context->canvas, v2(space.x + space.width / 2, space.y + 190),
                     (TextStyle){16, FAINT_INK, ALIGN_CENTRE, .most_width = 560},
                     "No server on your network answered. Type a friend's address above, or host "
                     "one yourself: in Custom game, turn on \"Open to friends on the LAN\".");
    }
    canvas_text(&menu->context->canvas, v2(space.x + 270, space.y + space.height + 19),
                (TextStyle){14, FAINT_INK}, browser->search ? "Searching the local network…" : " ");
    menu_back_button(menu, space);
    if (menu_foot_button(menu, space, 1, "Refresh")) {
        open_servers(menu);
    }
    if (chosen.text[0]) {
        menu->request = (PlayRequest){chosen};
        menu_open(menu, &SERVER_PAGE);
    }
}

static void favourite_toggle(Menu *menu, Box box) {
    ServerText *favourites = menu->context->preferences.favourites;
    bool favourite = false;
    for (int i = 0; i < SERVERS_KEPT; i++) {
        favourite |= SDL_strcasecmp(favourites[i].text, menu->request.server.text) == 0;
    }
    if (!form_toggle(&menu->form, box, "Favourite", &favourite)) {
        return;
    }
    if (!favourite) {
        servers_forget(favourites, menu->request.server.text);
    } else if (favourites[SERVERS_KEPT - 1].text[0]) {
        error_format(&menu->context->toast, "You have %d favourites already. Drop one first.",
                     SERVERS_KEPT);
    } else {
        servers_remember(favourites, menu->request.server.text);
    }
    context_commit_preferences(menu->context);
    open_servers(menu);
}

static void run_server(Menu *menu) {
    static const struct {
        const char *label;
        Hello hello;
    } WAYS[] = {{"Play"},
                {"Arena", {.mode = MODE_ARENA + 1}},
                {"Ranked survival", {.mode = MODE_SURVIVAL + 1}},
                {"Private arena", {.opens_private_arena = true}},
                {"Watch", {.spectator = true}}};
    Form *form = &menu->form;
    Box space = menu_side_panel(menu, 490);
    Box row = {space.x, space.y, space.width, 48};
    canvas_text(form->canvas, v2(space.x + space.width, space.y - 30),
                (TextStyle){14, FAINT_INK, ALIGN_RIGHT, .most_width = 230}, "%s",
                menu->request.server.text);
    PlayRequest request = {menu->request.server};
    bool joins = form_button(form, next_row(&row), WAYS[0].label);
    row.height = 38;
    for (int i = 0; i < 6; i++) {
        Box half = {row.x + (float)(i % 2) * (row.width + 6) / 2, row.y, (row.width - 6) / 2,
                    row.height};
        row.y += (float)(i % 2) * (row.height + 6);
        if (i + 1 < COUNT_OF(WAYS) && form_button(form, half, WAYS[i + 1].label)) {
            request.hello = WAYS[i + 1].hello;
            joins = true;
        } else if (i + 1 >= COUNT_OF(WAYS) &&
                   form_button(form, half, i % 2 ? "Leaderboards" : "Quests")) {
            menu->request.hello.code[0] = '\0';
            menu_open(menu, i % 2 ? &LEADERBOARDS_PAGE : &QUESTS_PAGE);
        }
    }
    row.y += 12;
    joins |= form_field(form, next_row(&row),
                        (TextField){"Friend's code", "for a private game", menu->request.hello.code,
                                    CODE_CAPACITY});
    joins |= form_field(form, next_row(&row),
                        (TextField){"Password", "if it has one", menu->request.hello.password,
                                    PASSWORD_CAPACITY, true});
    favourite_toggle(menu, next_row(&row));
    menu_back_button(menu, space);
    if (joins) {
        memcpy(request.hello.password, menu->request.hello.password, PASSWORD_CAPACITY);
        if (!request.hello.mode && !request.hello.opens_private_arena) {
            memcpy(request.hello.code, menu->request.hello.code, CODE_CAPACITY);
        }
        menu_play(menu, &request);
    }
}

const Page SERVERS_PAGE = {"Play online", run_servers, open_servers};
const Page SERVER_PAGE = {"Server", run_server};
