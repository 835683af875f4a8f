// Playing online: the list of servers, and each server's ways to play and its rooms.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "menu/server_browser.h"
#include "menu/typed_invitation.h"
#include "net/server_link.h"
#include "player_data/identity.h"
#include "system/translate.h"

enum { LISTINGS_PER_PAGE = 48, ROOMS_PER_PAGE = 24, LISTING_HEIGHT = 56 };
// A room is this much taller than the line that has its mode and its map.
enum { ROOM_MARGINS = 54 };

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

// Says how full the server is, or why it cannot be played on.
static Text state_of(const Listing *listing) {
    const ServerStatus *status = &listing->found.status;
    if (!listing->answered) {
        return text_of(listing->query ? _("Asking…") : _("No answer"));
    }
    if (status->version != PROTOCOL_VERSION) {
        return text_of(status->version > PROTOCOL_VERSION ? _("Needs a newer game")
                                                          : _("The server is too old"));
    }
    return text_of(ngettext("%d of %d player", "%d of %d players", status->max_players),
                   status->players, status->max_players);
}

static bool draw_listing(Menu *menu, Box box, const Listing *listing) {
    Canvas *canvas = &menu->context->canvas;
    const ServerStatus *status = &listing->found.status;
    const char *name = listing->answered ? status->name : listing->server.text;
    bool chosen = form_tile(&menu->form, box, name);
    Box lower = box_inset(tile_inside(box), 0, GAP);
    Box upper = cut_top(&lower, line_height(plain_text()), 0);
    cut_right_label(canvas, &upper, in_colour(small_text(), INK), state_of(listing).text);
    canvas_label(canvas, upper, in_bold(plain_text()), "%s", name);
    if (listing->answered && status->version == PROTOCOL_VERSION) {
        cut_right_label(canvas, &lower, small_text(),
                        // Translators: This is a delay in milliseconds.
                        text_of(_("%d ms"), (int)(listing->found.round_trip / MILLISECOND)).text);
        // A narrow row has no room for the map.
        cut_right_label(canvas, &lower, small_text(),
                        box.width > 500 ? translated_map_text(status->map) : "");
    }
    canvas_label(
        canvas, lower, small_text(),
        // Translators: The server needs a password. Before that come "Recent" and an address.
        status->needs_password ? _("%s · %s · password") : "%s · %s", translated(listing->origin),
        listing->server.text);
    return chosen;
}

static const char *servers_note(const ServerBrowser *browser) {
    if (browser->search) {
        return _("Searching the local network…");
    }
    return browser->count
               ? ""
               : _("No server on your network answered. Type a friend's address above, or choose "
                   "Host a game on the title.");
}

// A code does not say which server has its room, so with several the player has to.
static ServerText server_for_code(Menu *menu, const ServerBrowser *browser) {
    if (browser->count == 1) {
        return browser->listings[0].server;
    }
    toast_show(&menu->context->toast,
               browser->count ? _("That is a room's code. Now choose its server from the list.")
                              : _("That is a room's code, which does not say where the server is. "
                                  "Ask your friend for the link."));
    return (ServerText){0};
}

static void run_servers(Menu *menu) {
    ServersPage *page = menu_state(menu);
    ServerBrowser *browser = &page->browser;
    char *address = menu->context->typed_server.text;
    Form *form = &menu->form;
    Box *space = menu_card(menu, MIDDLE_CARD, LIST_CARD);
    Box row = cut_top(space, form_row_height(form), WIDE_GAP);
    Box button = cut_right(&row, fmaxf(80, form_button_width(form, _("Join"))), GAP);
    ServerText chosen = {0};
    int missing_modes = 0;
    bool typed = text_field(menu, row,
                            (TextField){.label = _("Address"),
                                        .example = _("HOST:PORT, a link or a code"),
                                        .text = address,
                                        .capacity = sizeof(PastedText)});
    TypedInvitation invitation = typed_invitation_read(address);
    bool joins = form_main_button(form, button, _("Join")) || typed;
    if (joins && map_link_is_in(address)) {
        play_pasted_link(menu, &menu->context->typed_server);
    } else if (joins) {
        chosen = invitation.code[0] ? server_for_code(menu, browser) : invitation.server;
    }
    int first = page->list_page * LISTINGS_PER_PAGE;
    for (int i = first; i < min_int(browser->count, first + LISTINGS_PER_PAGE); i++) {
        const Listing *listing = &browser->listings[i];
        if (draw_listing(menu, cut_top(space, LISTING_HEIGHT, GAP), listing)) {
            chosen = listing->server;
            const ServerStatus *status = &listing->found.status;
            // With another version, trying any mode says which side has to upgrade.
            missing_modes =
                listing->answered && status->version == PROTOCOL_VERSION ? ~status->modes : 0;
        }
    }
    menu_empty_note(menu, space, FAINT_INK, servers_note(browser));
    menu_back_button(menu);
    if (menu_header_button(menu, _("Refresh"))) {
        refresh(browser, menu->context);
    }
    menu_pager(menu, &page->list_page, browser->count, LISTINGS_PER_PAGE);
    // An invitation says where to go.
    if (strchr(chosen.text, '#') || (chosen.text[0] && invitation.code[0])) {
        PlayRequest request = {.server = chosen};
        memcpy(request.hello.code, invitation.code, CODE_CAPACITY);
        // A code that stayed in the field would be tried on every server that is chosen later.
        if (invitation.code[0]) {
            address[0] = '\0';
        }
        menu_play(menu, &request);
    } else if (chosen.text[0]) {
        menu_open_with(menu, &SERVER_PAGE,
                       &(ChosenServer){.request.server = chosen,
                                       .browser = browser,
                                       .missing_modes = missing_modes},
                       sizeof(ChosenServer));
    }
}

const Page SERVERS_PAGE = {.title = N_("Play online"),
                           .run = run_servers,
                           .state_size = sizeof(ServersPage),
                           .open = open_servers,
                           .update = update_servers,
                           .close = close_servers};

typedef struct {
    // Its password is as it is being typed.
    ChosenServer chosen;
    // This is a friend's code or link.
    PastedText typed_invitation;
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
    *page = (ServerPage){.chosen = page->chosen, .typed_invitation = page->typed_invitation};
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
    if (!form_toggle(&menu->form, box, _("Favourite"), &favourite)) {
        return;
    }
    if (!favourite) {
        servers_forget(favourites, chosen->request.server.text);
    } else if (favourites[SERVERS_KEPT - 1].text[0]) {
        toast_show(&menu->context->toast,
                   ngettext("You have %d favourite already. Drop one first.",
                            "You have %d favourites already. Drop one first.", SERVERS_KEPT),
                   SERVERS_KEPT);
    } else {
        servers_remember(favourites, chosen->request.server.text);
    }
    context_commit_preferences(menu->context);
    server_browser_refresh(chosen->browser, &menu->context->preferences,
                           menu->context->options.lan_port);
}

// A static page has no other list of servers, so it keeps each one that has answered.
static void remember_server(Context *context, const ServerText *server) {
    if (SDL_strcasecmp(context->preferences.recent[0].text, server->text) != 0) {
        servers_remember(context->preferences.recent, server->text);
        context_commit_preferences(context);
    }
}

static void open_for_server(Menu *menu, const ServerPage *page, const Page *next) {
    menu_open_with(menu, next, &page->chosen.request, sizeof page->chosen.request);
}

static Text way_to_play(const ModeRules *rules) {
    if (rules == MODE_RULES[MODE_SURVIVAL]) {
        return text_of(_("Ranked survival"));
    }
    return text_of("%s", translated(rules->title));
}

// Returns whether a button asks to join, as `hello` then says.
static bool run_other_ways(Menu *menu, ServerPage *page, Box *space, Hello *hello) {
    Form *form = &menu->form;
    Grid grid = form_grid(form, space, 140);
    bool is_one_game = page->list && page->list->is_only_room;
    int modes = is_one_game ? 0 : ~page->chosen.missing_modes;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const ModeRules *rules = MODE_RULES[mode];
        Text label = way_to_play(rules);
        if (rules->has_rounds && modes >> mode & 1 &&
            form_button(form, cut_cell(&grid), label.text)) {
            hello->mode = mode + 1;
        }
    }
    if (!is_one_game && form_button(form, cut_cell(&grid), _("Private room"))) {
        hello->wants_lobby = true;
        hello->opens_private_arena = true;
    }
    hello->spectator = form_button(form, cut_cell(&grid), _("Watch"));
    if (modes >> MODE_QUEST & 1 && form_button(form, cut_cell(&grid), _("Quests"))) {
        open_for_server(menu, page, &QUESTS_PAGE);
    }
    if (form_button(form, cut_cell(&grid), _("Leaderboards"))) {
        open_for_server(menu, page, &LEADERBOARDS_PAGE);
    }
    return hello->mode || hello->opens_private_arena || hello->spectator;
}

static Text people_in(const RoomListing *listing) {
    if (listing->people_count == 0) {
        return text_of(listing->players ? _("Only bots") : _("Nobody yet"));
    }
    Text people = text_of("%s", listing->people[0]);
    for (int i = 1; i < listing->people_count; i++) {
        text_append(&people, ", %s", listing->people[i]);
    }
    return people;
}

static bool run_room(Menu *menu, Box *space, const RoomListing *listing, Hello *hello) {
    Canvas *canvas = menu->form.canvas;
    // Translators: These are a mode and a map, as in "Territory on Shift".
    Text game = text_of(_("%s on %s"), translated(MODE_RULES[listing->mode]->title),
                        translated_map_text(listing->map));
    float button_width = form_button_width(&menu->form, _("Watch"));
    float inner_width = tile_inside((Box){.width = space->width - button_width - GAP}).width;
    Box box = cut_top(
        space, ROOM_MARGINS + canvas_label_height(canvas, inner_width, small_text(), game.text),
        GAP);
    Box button = cut_right(&box, button_width, GAP);
    const char *name = listing->name[0] ? listing->name : _("Public room");
    bool joins = form_tile(&menu->form, box, name);
    Box lines = box_inset(tile_inside(box), 0, 7);
    // Translators: These are a room's players and places. Join is a verb.
    Text places = text_of(_("%d of %d · Join"), listing->players, listing->places);
    Box top = cut_top(&lines, line_height(plain_text()), 0);
    Box last = cut_bottom(&lines, line_height(small_text()), 0);
    // The name comes before the list of people.
    float width = canvas_text_width(canvas, small_text(), places.text);
    float name_width = canvas_text_width(canvas, in_bold(plain_text()), name);
    Box *row = width + GAP + 0.9f * name_width <= top.width ? &top : &last;
    canvas_label(canvas, cut_right(row, width, GAP), in_colour(small_text(), INK), "%s",
                 places.text);
    canvas_label(canvas, top, in_bold(plain_text()), "%s", name);
    canvas_label(canvas, lines, small_text(), "%s", game.text);
    canvas_label(canvas, last, in_colour(small_text(), listing->people_count ? INK : FAINT_INK),
                 "%s", people_in(listing).text);
    bool watches = form_button(&menu->form, button, _("Watch"));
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
        return _("Asking who is here…");
    }
    return page->list->listing_count ? "" : _("Nobody is playing in public just now.");
}

static int room_count(const ServerPage *page) {
    return page->list ? page->list->listing_count : 0;
}

static bool run_rooms(Menu *menu, ServerPage *page, Box *space, Hello *hello) {
    cut_heading(menu->form.canvas, space, _("Rooms"));
    bool joins = false;
    int first = page->list_page * ROOMS_PER_PAGE;
    for (int i = first; i < min_int(room_count(page), first + ROOMS_PER_PAGE); i++) {
        if (run_room(menu, space, &page->list->listings[i], hello)) {
            joins = true;
        }
    }
    cut_paragraph(menu->form.canvas, space, in_colour(plain_text(), FAINT_INK), rooms_note(page));
    return joins;
}

// Points the request at the friend's room. Returns false if a browser has gone to another server's
// page instead, since a server's page can connect only to that server.
static bool take_invitation(const char *typed, PlayRequest *request) {
    TypedInvitation invitation = typed_invitation_read(typed);
    ServerLink link;
    ServerLink own;
    if (!server_link_parse(invitation.server.text, DEFAULT_PORT, &link, &(Error){0}) ||
        !link.is_url) {
        // The server says what is wrong with a code that has been mistyped.
        text_copy_printable(request->hello.code, CODE_CAPACITY,
                            invitation.code[0] ? invitation.code : typed);
        return true;
    }
    bool is_own = server_link_parse(request->server.text, DEFAULT_PORT, &own, &(Error){0}) &&
                  SDL_strcasecmp(own.host, link.host) == 0 && own.port == link.port;
    if (is_own) {
        hello_take_fragment(&request->hello, link.fragment);
    } else if (shell_is_servers_page()) {
        shell_open_link(text_of("%s#%s", server_link_url(&link, "http").text, link.fragment).text);
        return false;
    } else {
        // This server's password is not for another to try.
        *request = (PlayRequest){.server = invitation.server};
    }
    return true;
}

static void run_server(Menu *menu) {
    ServerPage *page = menu_state(menu);
    Hello *typed = &page->chosen.request.hello;
    Form *form = &menu->form;
    PlayRequest request = {.server = page->chosen.request.server};
    Columns columns = columns_begin(menu_card(menu, WIDE_CARD, LIST_CARD), 2, 300, WIDE_GAP + GAP);
    Box *space = column_at(&columns, 0);
    cut_heading(form->canvas, space, request.server.text);
    bool joins = form_main_button(form, form_main_row(form, space), _("Play"));
    if (run_other_ways(menu, page, space, &request.hello)) {
        joins = true;
    }
    cut_top(space, GAP, 0);
    TextField code = {.label = _("Friend's code"),
                      // Translators: This is the example in the field "Friend's code".
                      .example = _("or their link"),
                      .text = page->typed_invitation.text,
                      .capacity = sizeof(PastedText)};
    if (text_field(menu, form_row(form, space), code)) {
        joins = true;
    }
    TextField password = {.label = _("Password"),
                          // Translators: This is the example in the field for a server's password.
                          .example = _("if it has one"),
                          .text = typed->password,
                          .capacity = PASSWORD_CAPACITY,
                          .secret = true};
    if (text_field(menu, form_row(form, space), password)) {
        joins = true;
    }
    if (!IN_BROWSER) {
        favourite_toggle(menu, &page->chosen, form_row(form, space));
    } else if (shell_is_static_page() && page->list) {
        remember_server(menu->context, &request.server);
    }
    cut_top(space, GAP, 0);
    bool joins_listed = run_rooms(menu, page, column_at(&columns, 1), &request.hello);
    columns_end(&columns);
    menu_back_button(menu);
    if (menu_header_button(menu, _("Refresh"))) {
        open_server(menu);
    }
    menu_pager(menu, &page->list_page, room_count(page), ROOMS_PER_PAGE);
    memcpy(request.hello.password, typed->password, PASSWORD_CAPACITY);
    if (joins && map_link_is_in(page->typed_invitation.text)) {
        close_server(page);
        play_pasted_link(menu, &page->typed_invitation);
        return;
    }
    // Someone who has typed a friend's code wants to be with that friend, whichever mode they
    // press.
    if (joins && !request.hello.opens_private_arena) {
        joins = take_invitation(page->typed_invitation.text, &request);
    }
    if (joins || joins_listed) {
        close_server(page);
        menu_play(menu, &request);
    }
}

const Page SERVER_PAGE = {.title = N_("Server"),
                          .run = run_server,
                          .state_size = sizeof(ServerPage),
                          .open = open_server,
                          .update = update_server,
                          .close = close_server};
