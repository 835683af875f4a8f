// What the pages that show the player's record on a server have in common.
#pragma once

#include "menu/menu.h"
#include "menu/player_record.h"

// The first member of such a page's state.
typedef struct {
    // Has the server to ask, unless a game is under way.
    PlayRequest request;
    PlayerRecord player_record;
} RecordPage;

void record_page_open(Menu *menu);
bool record_page_update(void *state, Nanos now);
void record_page_close(void *state);

// Returns the record, or says why it has not come.
const json_t *record_page_begin(Menu *menu, const RecordPage *page, Box space);
// Draws the choice of server and the way back.
void record_page_end(Menu *menu, RecordPage *page);
