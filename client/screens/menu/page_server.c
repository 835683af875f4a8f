// One server: its ways to play, and its rooms with the people in them.
#include "menu/page_server.h"

#include "base/numbers.h"
#include "player_data/identity.h"

enum { ROOMS_PER_PAGE = 6 };

typedef struct {
    // The code and the password are as they are being typed.
    ChosenServer chosen;
    // It lasts until the list has come.
    Connection *connection;
    Room *list;
    Error failure;
    int list_page;
} ServerPage;

static void close_server(void *state) {
    ServerPage *page = state;
    connection_end(page->connection);
    free(page->list);
    *page = (ServerPage){page->chosen};
}

// It asks as a bot, so that looking claims no name.
static void open_server(Menu *menu) {
    ServerPage *page = menu_state(menu);
    close_server(page);
    PlayRequest request = {page->chosen.request.server, .hello.bot = true};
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
    page->failure = session && session->version == 1
                        ? (Error){"This server is too old to list its rooms."}
                        : page->connection->ending;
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
        favourite |= SDL_strcasecmp(favourites[i].text, chosen->request.server.text) == 0;
    }
    if (!form_toggle(&menu->form, box, "Favourite", &favourite)) {
        return;
    }
    if (!favourite) {
        servers_forget(favourites, chosen->request.server.text);
    } else if (favourites[SERVERS_KEPT - 1].text[0]) {
        error_format(&menu->context->toast.message,
                     "You have %d favourites already. Drop one first.", SERVERS_KEPT);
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
    row->y += *right ? row->height + 6 : 0;
    *right = !*right;
    return form_button(form, half, label);
}

// Returns whether a button asks to join, as `hello` then says.
static bool run_other_ways(Menu *menu, ServerPage *page, Box *row, Hello *hello) {
    Form *form = &menu->form;
    bool right = false;
    bool is_one_game = page->list && page->list->is_only_room;
    int modes = is_one_game ? 0 : ~page->chosen.missing_modes;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const ModeRules *rules = MODE_RULES[mode];
        Path label =
            rules->ranked ? path_of("Ranked %s", MODE_NAMES[mode]) : path_of("%s", rules->title);
        if (mode != MODE_QUEST && modes >> mode & 1 && half_button(form, row, &right, label.text)) {
            hello->mode = mode + 1;
        }
    }
    hello->wants_lobby = hello->opens_private_arena =
        !is_one_game && half_button(form, row, &right, "Private room");
    hello->spectator = half_button(form, row, &right, "Watch");
    bool quests = modes >> MODE_QUEST & 1 && half_button(form, row, &right, "Quests");
    bool leaderboards = half_button(form, row, &right, "Leaderboards");
    if (quests || leaderboards) {
        PlayRequest request = page->chosen.request;
        request.hello.code[0] = '\0';
        menu_open_with(menu, quests ? &QUESTS_PAGE : &LEADERBOARDS_PAGE, &request, sizeof request);
    }
    row->y += right ? row->height + 6 : 0;
    return hello->mode || hello->opens_private_arena || hello->spectator;
}

static bool run_listing(Menu *menu, Box box, const RoomListing *listing, Hello *hello) {
    Canvas *canvas = menu->form.canvas;
    Box tile = {box.x, box.y, box.width - 76, box.height};
    bool focused = false;
    bool joins = form_tile(&menu->form, tile, &focused);
    TextStyle style = {12, FAINT_INK, .most_width = tile.width - 24};
    canvas_text(canvas, v2(box.x + tile.width - 12, box.y + 15), (TextStyle){13, INK, ALIGN_RIGHT},
                "%d of %d · Join", listing->players, listing->places);
    canvas_text(canvas, v2(box.x + 12, box.y + 15),
                (TextStyle){15, INK, .bold = true, .most_width = tile.width - 130}, "%s",
                listing->room[0] ? listing->room : "Open arena");
    canvas_text(canvas, v2(box.x + 12, box.y + 34), style, "%s on %s",
                MODE_RULES[listing->mode]->title, listing->map);
    style.colour = listing->people[0] ? GOLD : FAINT_INK;
    canvas_text(canvas, v2(box.x + 12, box.y + 50), style, "%s",
                listing->people[0] ? listing->people
                                   : (listing->players ? "Only bots" : "Nobody yet"));
    bool watches =
        form_button(&menu->form, (Box){box.x + box.width - 70, box.y + 12, 70, 38}, "Watch");
    if (joins || watches) {
        *hello =
            (Hello){.spectator = watches, .mode = (int)listing->mode + 1, .arena = listing->arena};
        memcpy(hello->room, listing->room, sizeof hello->room);
    }
    return joins || watches;
}

static bool run_rooms(Menu *menu, ServerPage *page, Box column, Hello *hello) {
    int count = page->list ? page->list->listing_count : 0;
    Box row = {column.x, column.y, column.width, 62};
    bool joins = false;
    for (int i = page->list_page * ROOMS_PER_PAGE;
         page->list && i < min_int(count, (page->list_page + 1) * ROOMS_PER_PAGE); i++) {
        joins |= run_listing(menu, next_row(&row), &page->list->listings[i], hello);
    }
    const char *note = page->list ? "Nobody is playing in public just now." : "Asking who is here…";
    canvas_prose(menu->form.canvas, v2(row.x + 2, row.y + 14),
                 (TextStyle){15, FAINT_INK, .most_width = row.width},
                 page->failure.text[0] ? page->failure.text : (count ? "" : note));
    menu_pager(menu, &page->list_page, count, ROOMS_PER_PAGE);
    return joins;
}

static void run_server(Menu *menu) {
    ServerPage *page = menu_state(menu);
    Hello *typed = &page->chosen.request.hello;
    Box space = menu_wide_panel(menu);
    Box row = menu_column(menu, space, 0);
    row.height = 48;
    PlayRequest request = {page->chosen.request.server};
    bool joins = form_button(&menu->form, next_row(&row), "Play");
    row.height = 38;
    joins |= run_other_ways(menu, page, &row, &request.hello);
    row.y += 12;
    joins |=
        text_field(menu, next_row(&row),
                   (TextField){"Friend's code", "for a private room", typed->code, CODE_CAPACITY});
    joins |= text_field(
        menu, next_row(&row),
        (TextField){"Password", "if it has one", typed->password, PASSWORD_CAPACITY, true});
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

const Page SERVER_PAGE = {"Server",    run_server,    sizeof(ServerPage),
                          open_server, update_server, close_server};
