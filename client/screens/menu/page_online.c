// Playing online: the list of servers, and each server's ways to play and its rooms.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "menu/server_browser.h"
#include "player_data/identity.h"

enum { LISTINGS_PER_PAGE = 7, ROOMS_PER_PAGE = 6 };

// What the server's page is opened with.
typedef struct {
    PlayRequest request;
    // The list on the page under it, which shows the favourites.
    ServerBrowser *browser;
    // A bit for each Mode that the server has said it lacks.
    int missing_modes;
} ChosenServer;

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
    const char *name = listing->answered ? status->name : listing->server.text;
    bool chosen = form_tile(&menu->form, box, name);
    float y = box.y + box.height / 2;
    float right = box.x + box.width - 14;
    // A narrow row has no room for the map.
    bool shows_map = box.width > 500;
    float name_width = fminf(box.width - (shows_map ? 380 : 240), 330);
    canvas_text(canvas, v2(box.x + 14, y - 8),
                (TextStyle){.size = 15, .colour = INK, .bold = true, .most_width = name_width},
                "%s", name);
    canvas_text(canvas, v2(box.x + 14, y + 11),
                (TextStyle){.size = 11, .colour = FAINT_INK, .most_width = name_width}, "%s · %s%s",
                listing->origin, listing->server.text, status->needs_password ? " · password" : "");
    if (!listing->answered || status->version != PROTOCOL_VERSION) {
        const char *mismatch =
            status->version > PROTOCOL_VERSION ? "Needs a newer game" : "The server is too old";
        const char *silence = listing->query ? "Asking…" : "No answer";
        canvas_text(canvas, v2(right, y),
                    (TextStyle){.size = 14, .colour = FAINT_INK, .align = ALIGN_RIGHT}, "%s",
                    listing->answered ? mismatch : silence);
        return chosen;
    }
    // Text grows in a small window, so each column starts from where the one after it does.
    TextStyle figures = {.size = 14, .colour = INK, .align = ALIGN_RIGHT};
    float ping_width = canvas_text(canvas, v2(right, y), figures, "%d ms",
                                   (int)(listing->found.round_trip / MILLISECOND));
    float players_right = right - fmaxf(80, ping_width + 12);
    figures.most_width = players_right - (box.x + 26 + name_width);
    float players_width = canvas_text(canvas, v2(players_right, y), figures, "%d of %d players",
                                      status->players, status->max_players);
    float map_width = fminf(120, players_right - players_width - 12 - (right - 344));
    if (shows_map && map_width > 40) {
        canvas_text(canvas, v2(right - 344, y),
                    (TextStyle){.size = 14, .colour = INK, .most_width = map_width}, "%s",
                    status->map);
    }
    return chosen;
}

static void run_servers(Menu *menu) {
    ServersPage *page = menu_state(menu);
    ServerBrowser *browser = &page->browser;
    char *address = menu->context->typed_server.text;
    Box space = menu_wide_panel(menu);
    ServerText chosen = {0};
    int missing_modes = 0;
    bool typed = text_field(menu, (Box){space.x, space.y, space.width - 126, 40},
                            (TextField){.label = "Address",
                                        .example = "HOST, HOST:PORT, or paste a link",
                                        .text = address,
                                        .capacity = SERVER_TEXT_CAPACITY});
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
            const ServerStatus *status = &listing->found.status;
            // With another version, trying any mode says which side has to upgrade.
            missing_modes =
                listing->answered && status->version == PROTOCOL_VERSION ? ~status->modes : 0;
        }
    }
    if (browser->count == 0 && !browser->search) {
        canvas_prose(
            &menu->context->canvas, v2(space.x + space.width / 2, space.y + 0.45f * space.height),
            (TextStyle){.size = 16, .colour = FAINT_INK, .align = ALIGN_CENTRE, .most_width = 560},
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
        menu_play(menu, &(PlayRequest){.server = chosen});
    } else if (chosen.text[0]) {
        menu_open_with(menu, &SERVER_PAGE,
                       &(ChosenServer){.request.server = chosen,
                                       .browser = browser,
                                       .missing_modes = missing_modes},
                       sizeof(ChosenServer));
    }
}

const Page SERVERS_PAGE = {.title = "Play online",
                           .run = run_servers,
                           .state_size = sizeof(ServersPage),
                           .open = open_servers,
                           .update = update_servers,
                           .close = close_servers};

typedef struct {
    // The code and the password are as they are being typed.
    ChosenServer chosen;
    // It lasts until the list has come.
    Connection *connection;
    RoomDescription *list;
    Error failure;
    int list_page;
} ServerPage;

static void close_server(void *state) {
    ServerPage *page = state;
    connection_end(page->connection);
    free(page->list);
    *page = (ServerPage){.chosen = page->chosen};
}

// It asks as a bot, so that looking claims no name.
static void open_server(Menu *menu) {
    ServerPage *page = menu_state(menu);
    close_server(page);
    PlayRequest request = {.server = page->chosen.request.server, .hello.bot = true};
    memcpy(request.hello.password, page->chosen.request.hello.password, PASSWORD_CAPACITY);
    identity_name(&menu->context->keys, &(Preferences){0}, request.hello.name);
    page->connection =
        connection_begin(&request, &menu->context->keys, &menu->context->local_servers,
                         (SessionOptions){.browsing = true, .lists_rooms = true});
}

static bool update_server(void *state, Nanos now) {
    ServerPage *page = state;
    if (!page->connection) {
        return false;
    }
    connection_update(page->connection, now);
    Session *session = page->connection->session;
    page->failure = page->connection->ending;
    if (session && session->room) {
        page->list = session->room;
        session->room = NULL;
    }
    if (page->list || page->failure.text[0]) {
        connection_end(page->connection);
        page->connection = NULL;
    }
    return true;
}

static void favourite_toggle(Menu *menu, const ChosenServer *chosen, Box box) {
    ServerText *favourites = menu->context->preferences.favourites;
    bool favourite = false;
    for (int i = 0; i < SERVERS_KEPT; i++) {
        if (SDL_strcasecmp(favourites[i].text, chosen->request.server.text) == 0) {
            favourite = true;
        }
    }
    if (!form_toggle(&menu->form, box, "Favourite", &favourite)) {
        return;
    }
    if (!favourite) {
        servers_forget(favourites, chosen->request.server.text);
    } else if (favourites[SERVERS_KEPT - 1].text[0]) {
        toast_show(&menu->context->toast, "You have %d favourites already. Drop one first.",
                   SERVERS_KEPT);
    } else {
        servers_remember(favourites, chosen->request.server.text);
    }
    context_commit_preferences(menu->context);
    server_browser_refresh(chosen->browser, &menu->context->preferences,
                           menu->context->options.lan_port);
}

// Buttons go two to a row. `right` says which half is next.
static bool half_button(Form *form, Box *row, bool *right, const char *label) {
    float width = (row->width - 6) / 2;
    Box half = {row->x + (*right ? width + 6 : 0), row->y, width, row->height};
    if (*right) {
        next_row(row);
    }
    *right = !*right;
    return form_button(form, half, label);
}

static void open_for_server(Menu *menu, const ServerPage *page, const Page *next) {
    PlayRequest request = page->chosen.request;
    request.hello.code[0] = '\0';
    menu_open_with(menu, next, &request, sizeof request);
}

// Returns whether a button asks to join, as `hello` then says.
static bool run_other_ways(Menu *menu, ServerPage *page, Box *row, Hello *hello) {
    Form *form = &menu->form;
    bool right = false;
    bool is_one_game = page->list && page->list->is_only_room;
    int modes = is_one_game ? 0 : ~page->chosen.missing_modes;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const ModeRules *rules = MODE_RULES[mode];
        Text label =
            rules->ranked ? text_of("Ranked %s", MODE_NAMES[mode]) : text_of("%s", rules->title);
        if (rules->has_rounds && modes >> mode & 1 && half_button(form, row, &right, label.text)) {
            hello->mode = mode + 1;
        }
    }
    if (!is_one_game && half_button(form, row, &right, "Private room")) {
        hello->wants_lobby = true;
        hello->opens_private_arena = true;
    }
    hello->spectator = half_button(form, row, &right, "Watch");
    if (modes >> MODE_QUEST & 1 && half_button(form, row, &right, "Quests")) {
        open_for_server(menu, page, &QUESTS_PAGE);
    }
    if (half_button(form, row, &right, "Leaderboards")) {
        open_for_server(menu, page, &LEADERBOARDS_PAGE);
    }
    if (right) {
        next_row(row);
    }
    return hello->mode || hello->opens_private_arena || hello->spectator;
}

static Text people_in(const RoomListing *listing) {
    if (listing->people_count == 0) {
        return text_of(listing->players ? "Only bots" : "Nobody yet");
    }
    Text people = text_of("%s", listing->people[0]);
    for (int i = 1; i < listing->people_count; i++) {
        text_append(&people, ", %s", listing->people[i]);
    }
    return people;
}

static bool run_room(Menu *menu, Box box, const RoomListing *listing, Hello *hello) {
    Canvas *canvas = menu->form.canvas;
    Box tile = {box.x, box.y, box.width - 76, box.height};
    const char *name = listing->name[0] ? listing->name : "Open arena";
    bool joins = form_tile(&menu->form, tile, name);
    TextStyle style = {.size = 12, .colour = FAINT_INK, .most_width = tile.width - 24};
    canvas_text(canvas, v2(box.x + tile.width - 12, box.y + 15),
                (TextStyle){.size = 13, .colour = INK, .align = ALIGN_RIGHT}, "%d of %d · Join",
                listing->players, listing->places);
    canvas_text(
        canvas, v2(box.x + 12, box.y + 15),
        (TextStyle){.size = 15, .colour = INK, .bold = true, .most_width = tile.width - 130}, "%s",
        name);
    canvas_text(canvas, v2(box.x + 12, box.y + 34), style, "%s on %s",
                MODE_RULES[listing->mode]->title, listing->map);
    style.colour = listing->people_count ? GOLD : FAINT_INK;
    canvas_text(canvas, v2(box.x + 12, box.y + 50), style, "%s", people_in(listing).text);
    bool watches =
        form_button(&menu->form, (Box){box.x + box.width - 70, box.y + 12, 70, 38}, "Watch");
    if (joins || watches) {
        *hello =
            (Hello){.spectator = watches, .mode = (int)listing->mode + 1, .arena = listing->id};
        memcpy(hello->room, listing->name, sizeof hello->room);
    }
    return joins || watches;
}

// Says why there are no rooms to show, or is empty.
static const char *rooms_note(const ServerPage *page) {
    if (page->failure.text[0]) {
        return page->failure.text;
    }
    if (!page->list) {
        return "Asking who is here…";
    }
    return page->list->listing_count ? "" : "Nobody is playing in public just now.";
}

static bool run_rooms(Menu *menu, ServerPage *page, Box column, Hello *hello) {
    int count = 0;
    Box row = {column.x, column.y, column.width, 62};
    bool joins = false;
    if (page->list) {
        count = page->list->listing_count;
        int first = page->list_page * ROOMS_PER_PAGE;
        for (int i = first; i < min_int(count, first + ROOMS_PER_PAGE); i++) {
            if (run_room(menu, next_row(&row), &page->list->listings[i], hello)) {
                joins = true;
            }
        }
    }
    canvas_prose(menu->form.canvas, v2(row.x + 2, row.y + 14),
                 (TextStyle){.size = 15, .colour = FAINT_INK, .most_width = row.width},
                 rooms_note(page));
    menu_pager(menu, &page->list_page, count, ROOMS_PER_PAGE);
    return joins;
}

static void run_server(Menu *menu) {
    ServerPage *page = menu_state(menu);
    Hello *typed = &page->chosen.request.hello;
    Box space = menu_wide_panel(menu);
    Box row = menu_column(menu, space, 0);
    row.height = 48;
    PlayRequest request = {.server = page->chosen.request.server};
    bool joins = form_button(&menu->form, next_row(&row), "Play");
    row.height = 38;
    if (run_other_ways(menu, page, &row, &request.hello)) {
        joins = true;
    }
    row.y += 12;
    TextField code = {.label = "Friend's code",
                      .example = "for a private room",
                      .text = typed->code,
                      .capacity = CODE_CAPACITY};
    if (text_field(menu, next_row(&row), code)) {
        joins = true;
    }
    TextField password = {.label = "Password",
                          .example = "if it has one",
                          .text = typed->password,
                          .capacity = PASSWORD_CAPACITY,
                          .secret = true};
    if (text_field(menu, next_row(&row), password)) {
        joins = true;
    }
    if (!IN_BROWSER) {
        favourite_toggle(menu, &page->chosen, next_row(&row));
    }
    bool joins_listed = run_rooms(menu, page, menu_column(menu, space, 1), &request.hello);
    menu_foot_note(menu, 2, FAINT_INK, request.server.text);
    menu_back_button(menu);
    if (menu_foot_button(menu, 1, "Refresh")) {
        open_server(menu);
    }
    // Someone who has typed a friend's code wants to be with that friend, whichever mode they
    // press.
    if (joins && !request.hello.opens_private_arena) {
        memcpy(request.hello.code, typed->code, CODE_CAPACITY);
    }
    if (joins || joins_listed) {
        memcpy(request.hello.password, typed->password, PASSWORD_CAPACITY);
        close_server(page);
        menu_play(menu, &request);
    }
}

const Page SERVER_PAGE = {.title = "Server",
                          .run = run_server,
                          .state_size = sizeof(ServerPage),
                          .open = open_server,
                          .update = update_server,
                          .close = close_server};
