// Finding a server, and choosing what to do on it.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "menu/server_browser.h"

enum { LISTINGS_PER_PAGE = 7 };

typedef struct {
    ServerBrowser browser;
    int list_page;
} ServersPage;

typedef struct {
    // The server, and the code and password as they are typed.
    PlayRequest request;
    // The list on the page under it, which shows the favourites.
    ServerBrowser *browser;
    // A bit for each Mode that the server has said it lacks.
    int missing_modes;
} ServerPage;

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
        (TextField){"Address", "type or paste HOST or HOST:PORT", address, SERVER_TEXT_CAPACITY});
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
                     "No server on your network answered. Type a friend's address above, or host "
                     "one yourself: in Custom game, turn on \"Open to friends on the LAN\".");
    }
    menu_pager(menu, &page->list_page, browser->count, LISTINGS_PER_PAGE);
    menu_foot_note(menu, 2, FAINT_INK, browser->search ? "Searching the local network…" : "");
    menu_back_button(menu);
    if (menu_foot_button(menu, 1, "Refresh")) {
        refresh(browser, menu->context);
    }
    if (chosen.text[0]) {
        menu_open_with(menu, &SERVER_PAGE, &(ServerPage){{chosen}, browser, missing_modes},
                       sizeof(ServerPage));
    }
}

static void favourite_toggle(Menu *menu, const ServerPage *page, Box box) {
    ServerText *favourites = menu->context->preferences.favourites;
    bool favourite = false;
    for (int i = 0; i < SERVERS_KEPT; i++) {
        favourite |= SDL_strcasecmp(favourites[i].text, page->request.server.text) == 0;
    }
    if (!form_toggle(&menu->form, box, "Favourite", &favourite)) {
        return;
    }
    if (!favourite) {
        servers_forget(favourites, page->request.server.text);
    } else if (favourites[SERVERS_KEPT - 1].text[0]) {
        error_format(&menu->context->toast.message,
                     "You have %d favourites already. Drop one first.", SERVERS_KEPT);
    } else {
        servers_remember(favourites, page->request.server.text);
    }
    context_commit_preferences(menu->context);
    refresh(page->browser, menu->context);
}

static bool offers(const ServerPage *page, Mode mode) {
    return !(page->missing_modes >> mode & 1);
}

// Buttons go two to a row. `right` says which half is next.
static bool half_button(Form *form, Box *row, bool *right, const char *label) {
    float width = (row->width - 6) / 2;
    Box half = {row->x + (*right ? width + 6 : 0), row->y, width, row->height};
    row->y += *right ? row->height + 6 : 0;
    *right = !*right;
    return form_button(form, half, label);
}

// Returns whether a button asks to join, as `hello` then says.
static bool run_other_ways(Menu *menu, ServerPage *page, Box *row, Hello *hello) {
    Form *form = &menu->form;
    bool right = false;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const ModeRules *rules = MODE_RULES[mode];
        Path label =
            rules->ranked ? path_of("Ranked %s", MODE_NAMES[mode]) : path_of("%s", rules->title);
        if (mode != MODE_QUEST && offers(page, (Mode)mode) &&
            half_button(form, row, &right, label.text)) {
            hello->mode = mode + 1;
        }
    }
    hello->opens_private_arena = half_button(form, row, &right, "Private arena");
    hello->spectator = half_button(form, row, &right, "Watch");
    bool quests = offers(page, MODE_QUEST) && half_button(form, row, &right, "Quests");
    bool leaderboards = half_button(form, row, &right, "Leaderboards");
    if (quests || leaderboards) {
        page->request.hello.code[0] = '\0';
        menu_open_with(menu, quests ? &QUESTS_PAGE : &LEADERBOARDS_PAGE, &page->request,
                       sizeof page->request);
    }
    row->y += right ? row->height + 6 : 0;
    return hello->mode || hello->opens_private_arena || hello->spectator;
}

static void run_server(Menu *menu) {
    ServerPage *page = menu_state(menu);
    Form *form = &menu->form;
    Box space = menu_side_panel(menu, 534);
    Box row = {space.x, space.y, space.width, 48};
    PlayRequest request = {page->request.server};
    bool joins = form_button(form, next_row(&row), "Play");
    row.height = 38;
    joins |= run_other_ways(menu, page, &row, &request.hello);
    row.y += 12;
    joins |= text_field(menu, next_row(&row),
                        (TextField){"Friend's code", "for a private game", page->request.hello.code,
                                    CODE_CAPACITY});
    joins |= text_field(menu, next_row(&row),
                        (TextField){"Password", "if it has one", page->request.hello.password,
                                    PASSWORD_CAPACITY, true});
    favourite_toggle(menu, page, next_row(&row));
    menu_title_note(menu, FAINT_INK, page->request.server.text);
    menu_back_button(menu);
    if (joins) {
        memcpy(request.hello.password, page->request.hello.password, PASSWORD_CAPACITY);
        if (!request.hello.mode && !request.hello.opens_private_arena) {
            memcpy(request.hello.code, page->request.hello.code, CODE_CAPACITY);
        }
        menu_play(menu, &request);
    }
}

const Page SERVERS_PAGE = {"Play online", run_servers,    sizeof(ServersPage),
                           open_servers,  update_servers, close_servers};
const Page SERVER_PAGE = {"Server", run_server, sizeof(ServerPage)};
