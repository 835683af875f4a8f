// What the pages that show the player's record on a server have in common. The record is fetched in
// the background, and docs/progress.md has its fields.
#pragma once

#include "menu/menu.h"
#include "system/json_line.h"

// This is the first member of such a page's state.
typedef struct {
    // The request has the server to ask, unless a game is under way. It comes first, so that the
    // page can be opened with one.
    PlayRequest request;
    // The page waits on a connection of its own, or else on the session of the game under way.
    Connection *connection;
    const Session *game_session;
    // The session had been sent this many records when the page asked.
    int records_before;
    // This is NULL until it has come. Nothing in it is to be trusted.
    json_t *record;
    Error failure;
    // This is empty until the server has said it.
    char server_name[NAME_CAPACITY];
} RecordPage;

// Returns where the player last played, which is empty for this computer.
ServerText record_page_last_server(const Context *context);

// Steps through the servers that the player can choose, of which the first is empty.
ServerText record_page_next_server(const Context *context, const ServerText *current, int step);

void record_page_open(Menu *menu);
// Returns whether the record is still on its way.
bool record_page_update(void *state, Nanos now);
// Call this before the game's session is freed.
void record_page_close(void *state);

// Returns the record, or else says on the page why it has not come and returns NULL.
const json_t *record_page_begin(Menu *menu, const RecordPage *page, Box *space);
// Draws the choice of server, unless a game is under way. Returns whether it has changed, which
// frees the record.
bool record_page_choose_server(Menu *menu, RecordPage *page, Box *space);

// Draws a row of a list. The player's own is in bold, on a strip.
void record_page_draw_row(Canvas *canvas, Box *column, const char *left, const char *right,
                          bool own);
