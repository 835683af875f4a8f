#include "menu/daily_board.h"

#include "base/numbers.h"
#include "menu/record_page.h"
#include "system/translate.h"

enum { MOST_ROWS = 10 };

// A server's page has that server. Otherwise there is none until the player chooses one.
static ServerText chosen_server(const Context *context) {
    ServerText server = context->preferences.daily_server;
    if (shell_is_servers_page()) {
        shell_page_address(server.text, sizeof server.text);
    }
    return server;
}

void daily_board_open(DailyBoard *board, Context *context, const WantDaily *entry) {
    daily_fetch_clear(&board->fetch);
    board->entry = *entry;
    board->is_open = entry->day >= 0 && entry->day <= LAST_DAY &&
                     daily_board_is_open(entry->day, context_today(context));
    ServerText server = chosen_server(context);
    if (board->is_open && server.text[0]) {
        daily_fetch_start(&board->fetch, context, &server, &board->entry);
    }
}

static Text summary_of(const json_t *answer) {
    int place = json_field_int(answer, "place");
    int players = json_field_int(answer, "players");
    if (place > 0) {
        // Translators: These are the player's place, and how many have solved the puzzle.
        return text_of(_("You are number %d of %d."), place, players);
    }
    if (players > 0) {
        return text_of(ngettext("%d player has solved it.", "%d players have solved it.", players),
                       players);
    }
    return text_of(_("Nobody has solved it here yet."));
}

static void draw_rows(Canvas *canvas, Box *space, const json_t *answer) {
    const json_t *rows = json_object_get(answer, "board");
    int place = json_field_int(answer, "place");
    cut_paragraph(canvas, space, plain_text(), summary_of(answer).text);
    Columns columns = columns_begin(space, 2, 280, WIDE_GAP + GAP);
    for (int i = 0; i < min_int((int)json_array_size(rows), MOST_ROWS); i++) {
        const json_t *row = json_array_get(rows, (size_t)i);
        char name[NAME_CAPACITY];
        text_copy_printable(name, sizeof name, json_field_text(row, "name"));
        int moves = json_field_int(row, "moves");
        Text result = text_of(json_field_int(row, "helped")
                                  ? ngettext("%d move, with help", "%d moves, with help", moves)
                                  : ngettext("%d move", "%d moves", moves),
                              moves);
        record_page_draw_row(canvas, column_at(&columns, 2 * i / MOST_ROWS),
                             text_of("%d  %s", i + 1, name).text, result.text, i + 1 == place);
    }
    columns_end(&columns);
    cut_top(space, GAP, 0);
}

static void run_server_choice(DailyBoard *board, Menu *menu, Box *space) {
    Context *context = menu->context;
    ServerText *server = &context->preferences.daily_server;
    if (!server->text[0] && !record_page_next_server(context, server, 1).text[0]) {
        cut_paragraph(menu->form.canvas, space, small_text(),
                      _("Once you have played on a server, you can choose its board here."));
        return;
    }
    Box row = form_row(&menu->form, space);
    int step = form_stepper(&menu->form, cut_left(&row, NARROW_CARD, 0), _("Server"),
                            server->text[0] ? server->text : C_("server", "None"));
    if (step) {
        *server = record_page_next_server(context, server, step);
        context_commit_preferences(context);
        daily_board_open(board, context, &board->entry);
    }
    if (!server->text[0]) {
        cut_paragraph(menu->form.canvas, space, small_text(),
                      _("Choose a server to put your name and your wins on its board."));
    }
}

void daily_board_run(DailyBoard *board, Menu *menu, Box *space) {
    Canvas *canvas = menu->form.canvas;
    const DailyFetch *fetch = &board->fetch;
    // A page may be open with no network, or never have met a server, and neither is a fault.
    bool is_out_of_reach = shell_is_servers_page() && !fetch->answer && !fetch->was_refused;
    bool has_no_server = shell_is_static_page() && !menu->context->preferences.recent[0].text[0];
    if (!board->is_open || is_out_of_reach || has_no_server) {
        return;
    }
    cut_top(space, GAP, 0);
    // Translators: A board is a leaderboard.
    cut_heading(canvas, space, _("The day's board"));
    if (!shell_is_servers_page()) {
        run_server_choice(board, menu, space);
    }
    if (fetch->answer) {
        draw_rows(canvas, space, fetch->answer);
    } else {
        cut_paragraph(canvas, space, small_text(),
                      fetch->connection ? _("Asking the server…") : fetch->failure.text);
    }
}
