#include "menu/record_page.h"

#include "base/numbers.h"
#include "mapfile/map_load.h"
#include "system/translate.h"

enum { LIST_ROW_HEIGHT = 26 };

// A server's page can reach only that server.
static ServerText latest_server(const Preferences *preferences) {
    ServerText server = preferences->recent[0];
    if (shell_is_servers_page()) {
        shell_page_address(server.text, sizeof server.text);
    }
    return server;
}

ServerText record_page_last_server(const Context *context) {
    const Preferences *preferences = &context->preferences;
    return preferences->last_played_online ? latest_server(preferences) : (ServerText){0};
}

void record_page_close(void *state) {
    RecordPage *page = state;
    connection_end(page->connection);
    json_decref(page->record);
    *page = (RecordPage){.request = page->request};
}

// The record has a leaderboard for one map, which should be the stock map that was last chosen.
static Path chosen_stock_map(const Preferences *preferences) {
    bool is_file = strpbrk(preferences->map.text, "/.") != NULL;
    Path path;
    Error ignored;
    if (is_file || !map_locate(preferences->map.text, &path, &ignored)) {
        return (Path){0};
    }
    return path;
}

void record_page_open(Menu *menu) {
    RecordPage *page = menu_state(menu);
    record_page_close(page);
    if (menu->play) {
        Session *session = menu->play->connection->session;
        page->game_session = session;
        page->records_before = session->records;
        session_ask_for_record(session);
        return;
    }
    PlayRequest request = page->request;
    request.map = chosen_stock_map(&menu->context->preferences);
    request.open_to_lan = false;
    page->connection = context_connect(menu->context, &request, (SessionOptions){.browsing = true});
}

bool record_page_update(void *state, Nanos now) {
    RecordPage *page = state;
    const Session *session = page->game_session;
    if (page->connection) {
        connection_update(page->connection, now);
        page->failure = page->connection->ending;
        session = page->connection->session;
    }
    if (session && session->room) {
        memcpy(page->server_name, session->room->server_name, sizeof page->server_name);
    }
    if (session && session->records > page->records_before) {
        page->record =
            json_loadb((const char *)session->record.data, session->record.size, 0, NULL);
        if (json_object_size(page->record) == 0) {
            error_format(&page->failure, _("The server could not read its records."));
        }
    }
    if (page->record || page->failure.text[0]) {
        connection_end(page->connection);
        page->connection = NULL;
        page->game_session = NULL;
    }
    return page->connection || page->game_session;
}

const json_t *record_page_begin(Menu *menu, const RecordPage *page, Box *space) {
    context_note_record(menu->context, page->record);
    if (page->failure.text[0]) {
        menu_empty_note(menu, space, ALARM, page->failure.text);
        return NULL;
    }
    if (!page->record) {
        menu_empty_note(menu, space, FAINT_INK, _("Asking the server…"));
    }
    return page->record;
}

typedef struct {
    ServerText items[1 + 2 * SERVERS_KEPT];
    int count;
} ServerChoices;

// Returns -1 if it is not among them.
static int index_of_server(const ServerChoices *choices, const ServerText *server) {
    for (int i = 0; i < choices->count; i++) {
        if (strcmp(choices->items[i].text, server->text) == 0) {
            return i;
        }
    }
    return -1;
}

static void add_new_servers(ServerChoices *choices, const ServerText servers[SERVERS_KEPT]) {
    for (int i = 0; i < SERVERS_KEPT; i++) {
        if (index_of_server(choices, &servers[i]) < 0) {
            choices->items[choices->count++] = servers[i];
        }
    }
}

ServerText record_page_next_server(const Context *context, const ServerText *current, int step) {
    // The first choice is empty, which stands for this computer.
    ServerChoices choices = {.count = 1};
    if (shell_is_servers_page()) {
        choices.items[choices.count++] = latest_server(&context->preferences);
    } else {
        add_new_servers(&choices, context->preferences.favourites);
        add_new_servers(&choices, context->preferences.recent);
    }
    int place = max_int(index_of_server(&choices, current), 0);
    return choices.items[(place + step + choices.count) % choices.count];
}

static const char *name_of_server(const RecordPage *page) {
    if (play_request_is_local(&page->request)) {
        return _("This computer");
    }
    if (page->server_name[0]) {
        return page->server_name;
    }
    return shell_is_servers_page() ? _("Online") : page->request.server.text;
}

bool record_page_choose_server(Menu *menu, RecordPage *page, Box *space) {
    bool has_no_server = shell_is_static_page() && !menu->context->preferences.recent[0].text[0];
    if (menu->play || has_no_server) {
        return false;
    }
    Box row = form_row(&menu->form, space);
    int step = form_stepper(&menu->form, cut_left(&row, NARROW_CARD, 0), _("Server"),
                            name_of_server(page));
    if (step == 0) {
        return false;
    }
    page->request = (PlayRequest){
        .server = record_page_next_server(menu->context, &page->request.server, step)};
    record_page_open(menu);
    return true;
}

void record_page_draw_row(Canvas *canvas, Box *column, const char *left, const char *right,
                          bool own) {
    Box row = cut_top(column, LIST_ROW_HEIGHT, 0);
    TextStyle style = in_colour(small_text(), INK);
    style.bold = own;
    if (own) {
        canvas_box(canvas, row, CORNER_RADIUS, WELL);
    }
    row = box_inset(row, 0.5f * GAP, 0);
    cut_right_label(canvas, &row, style, right);
    canvas_label(canvas, row, own ? style : small_text(), "%s", left);
}
