// The part of the daily page that sends a win to a server, and shows that server's board.
#pragma once

#include "menu/daily_fetch.h"
#include "menu/menu.h"

// It starts as {0}, and stays at one address.
typedef struct {
    DailyFetch fetch;
    // This is the day that is shown, with the player's solution if they have one.
    WantDaily entry;
    // A server takes only the days round its own.
    bool is_open;
} DailyBoard;

// This asks the player's server afresh, if they have one and the day is open.
void daily_board_open(DailyBoard *board, Context *context, const WantDaily *entry);
void daily_board_run(DailyBoard *board, Menu *menu, Box *space);
